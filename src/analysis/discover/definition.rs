//! How a function is defined, and so the names by which it can call itself.

use rustc_hash::FxHashMap;
use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast::Ident;

use super::{markers::Marker, tags::MarkerKind};

/// A function that is marked, or that contains a call of one of its names.
pub struct Candidate {
    pub span: Span,
    pub definition: Definition,
    pub markers: Vec<Marker>,
    /// Its function expressions, and where each is made.
    pub closures: FxHashMap<Span, CaptureSite>,
}

impl Candidate {
    pub fn is_stacksafe(&self) -> bool {
        self.markers.iter().any(|marker| marker.kind == MarkerKind::Stacksafe)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Definition {
    /// The name of a function expression, visible only inside it.
    pub own_name: Option<Atom>,
    /// The variable that it is declared as or assigned to.
    pub variable: Option<Atom>,
    /// The property that it is defined as or assigned to.
    pub key: Option<Key>,
    pub site: CaptureSite,
    /// The object literal in which it is `key: function () {}`.
    pub literal: Option<Span>,
    pub decorator: Option<Span>,
    pub is_overloaded: bool,
    /// `const f: T = …`
    pub is_annotated: bool,
    /// TypeScript may infer its return type from where it stands.
    pub contextually_typed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Public(Atom),
    PrivateField(Atom),
    /// Unlike every other property, this one cannot be replaced.
    PrivateMethod(Atom),
}

/// Where the closure is made, which is where a guard must capture it.
#[derive(Clone, Debug)]
pub enum CaptureSite {
    /// `inferred_name` is what `f = function () {}` gives to a function without a name.
    /// A method can be made this way too, in an object literal of its own.
    Expression {
        inferred_name: Option<Atom>,
    },
    Declaration,
    /// A member of the class or object literal at `owner`. A class may have an inferred name too.
    Member {
        owner: Span,
        owner_name: Option<Atom>,
        key: Atom,
        on_prototype: bool,
    },
    /// A method with a computed key.
    Unreachable,
}

impl Default for CaptureSite {
    fn default() -> Self {
        Self::Expression { inferred_name: None }
    }
}

impl Key {
    pub fn name(&self) -> &Atom {
        let (Self::Public(name) | Self::PrivateField(name) | Self::PrivateMethod(name)) = self;
        name
    }

    pub fn spelling(&self) -> Atom {
        match self {
            Self::Public(name) => name.clone(),
            Self::PrivateField(name) | Self::PrivateMethod(name) => format!("#{name}").into(),
        }
    }
}

impl Definition {
    pub fn variable(name: &Atom) -> Self {
        let site = CaptureSite::Expression { inferred_name: Some(name.clone()) };
        Self { variable: Some(name.clone()), site, ..Self::default() }
    }

    /// `key: function () {}`, or a class field.
    pub fn property(key: Option<Key>) -> Self {
        let site = key.as_ref().map_or(CaptureSite::Unreachable, |key| CaptureSite::Expression {
            inferred_name: Some(key.spelling()),
        });
        Self { key, site, ..Self::default() }
    }

    /// `x = function () {}` as a default, after which `x` may hold anything.
    pub fn naming(name: Option<&Ident>) -> Self {
        let inferred_name = name.map(|name| name.sym.clone());
        Self {
            site: CaptureSite::Expression { inferred_name },
            contextually_typed: true,
            ..Self::default()
        }
    }

    /// `owner_site` is where the class or object itself is made.
    pub fn method(
        owner: Span,
        owner_site: &CaptureSite,
        key: Option<&Atom>,
        on_prototype: bool,
    ) -> Self {
        let site = match (key.cloned(), owner_site.clone()) {
            (Some(key), CaptureSite::Expression { inferred_name: owner_name }) => {
                CaptureSite::Member { owner, owner_name, key, on_prototype }
            }
            _ => CaptureSite::Unreachable,
        };
        Self { key: key.cloned().map(Key::Public), site, ..Self::default() }
    }

    pub fn variables(&self) -> impl Iterator<Item = &Atom> {
        self.own_name.iter().chain(&self.variable)
    }

    pub fn names(&self) -> impl Iterator<Item = &Atom> {
        self.variables().chain(self.key.as_ref().map(Key::name))
    }

    pub fn display_name(&self) -> String {
        let name = self.own_name.clone().or(self.variable.clone());
        name.or(self.key.as_ref().map(Key::spelling))
            .map_or("(anonymous)".into(), |n| n.to_string())
    }
}
