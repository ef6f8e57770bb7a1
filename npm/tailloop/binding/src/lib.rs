//! The WebAssembly side of the npm package. ../../src/api/binding.js is the other side.
//!
//! The interface is two functions over byte buffers, without generated glue, so that JavaScript
//! can encode the source straight into this memory and replace an instance that has trapped.

mod message;

use std::cell::RefCell;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// What JavaScript writes or reads between calls.
#[derive(Default)]
struct Buffers {
    request: Vec<u8>,
    reply: [String; 2],
    /// The address and length of each part of the reply.
    index: [[usize; 2]; 2],
}

thread_local!(static BUFFERS: RefCell<Buffers> = RefCell::default());

/// Makes room for a request of `length` bytes, keeping those written so far, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFERS.with_borrow_mut(|Buffers { request, .. }| {
        request.resize(length.max(request.len()), 0);
        request.as_mut_ptr()
    })
}

/// Answers a request: JSON up to `split`, then the text that it is about up to `end`. Gives the
/// address of the index of the reply, which is JSON and the changed code.
#[unsafe(no_mangle)]
pub extern "C" fn answer(split: usize, end: usize) -> *const [[usize; 2]; 2] {
    BUFFERS.with_borrow_mut(|Buffers { request, reply, index }| {
        let request = str::from_utf8(&request[..end]).expect("TextEncoder writes UTF-8");
        let (question, text) = request.split_at(split);
        *reply = message::answer(question, text);
        *index = reply.each_ref().map(|part| [part.as_ptr().expose_provenance(), part.len()]);
        &raw const *index
    })
}
