//! The host's syntax tree, which stays in its CBOR until the plugin asks for it.
//!
//! Every walk of the tree recurses, and a host gives a plugin far less stack than it has itself. A
//! tree that is too deep goes back as the bytes that it came in.

use std::mem::ManuallyDrop;

use cbor4ii::core::{
    dec::{self, Decode, IgnoredAny, Read, Reference},
    enc::{self, Encode, Write},
    error::Never,
    types::{Array, Tag},
};
use swc_core::{common::Span, ecma::ast::Program};

/// In levels of CBOR: an operator takes two, and a chained call five. Rspack has the smallest stack,
/// and this leaves it a margin of a sixth.
const MAX_DEPTH: usize = 1_300;

pub enum Tree {
    Encoded(Vec<u8>),
    Decoded(ManuallyDrop<Program>),
}

pub enum Unread {
    TooDeep,
    /// The host has another AST.
    Incompatible,
}

pub fn decode(bytes: &[u8]) -> Result<Program, Unread> {
    // Only skipping counts every level, and it takes little stack.
    IgnoredAny::decode(&mut Reader::new(bytes))?;
    Ok(Program::decode(&mut Reader::new(bytes))?)
}

impl From<dec::Error<Never>> for Unread {
    fn from(error: dec::Error<Never>) -> Self {
        match error {
            dec::Error::DepthOverflow { .. } => Self::TooDeep,
            _ => Self::Incompatible,
        }
    }
}

/// The span of the program, which is the first field of both a module and a script.
pub fn span(bytes: &[u8]) -> Option<Span> {
    let reader = &mut Reader::new(bytes);
    Tag::tag(reader).ok()?;
    Array::len(reader).ok()?;
    Span::decode(reader).ok()
}

impl<'de> Decode<'de> for Tree {
    fn decode<R: Read<'de>>(reader: &mut R) -> Result<Self, dec::Error<R::Error>> {
        Ok(Self::Encoded(reader.fill(usize::MAX)?.as_ref().to_vec()))
    }
}

impl Encode for Tree {
    fn encode<W: Write>(&self, writer: &mut W) -> Result<(), enc::Error<W::Error>> {
        match self {
            Self::Encoded(bytes) => Ok(writer.push(bytes)?),
            Self::Decoded(program) => program.encode(writer),
        }
    }
}

struct Reader<'de> {
    rest: &'de [u8],
    depth: usize,
}

impl<'de> Reader<'de> {
    fn new(bytes: &'de [u8]) -> Self {
        Self { rest: bytes, depth: 0 }
    }
}

impl<'de> Read<'de> for Reader<'de> {
    type Error = Never;

    fn fill<'short>(&'short mut self, want: usize) -> Result<Reference<'de, 'short>, Never> {
        Ok(Reference::Long(self.rest.get(..want).unwrap_or(self.rest)))
    }

    fn advance(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }

    fn step_in(&mut self) -> bool {
        self.depth += 1;
        self.depth <= MAX_DEPTH
    }

    fn step_out(&mut self) {
        self.depth -= 1;
    }
}
