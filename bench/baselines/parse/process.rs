//! Reads and parses one file, and exits without freeing the tree: the least that any swc tool does.

use std::{env, fs, hint::black_box, io, mem};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> io::Result<()> {
    let source = fs::read_to_string(env::args_os().nth(1).expect("usage: bare_parse FILE"))?;
    mem::forget(black_box(baseline_parse::parse(&source)));
    Ok(())
}
