//! The parser as WebAssembly: the host writes UTF-8 where `reserve` says, and calls `parse`.

use std::{cell::RefCell, hint::black_box};

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local!(static SOURCE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    SOURCE.with_borrow_mut(|source| {
        source.resize(length, 0);
        source.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn parse() {
    SOURCE.with_borrow(|source| {
        black_box(baseline_parse::parse(str::from_utf8(source).expect("the host wrote UTF-8")));
    });
}
