//! Starting llama.cpp, and the few things that its safe wrapper does not offer.

use std::ffi::{CStr, c_char, c_void};
use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};

use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::context::params::LlamaContextParams;
use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::model::params::LlamaModelParams;
use llama_cpp_sys_2 as sys;
use throughline_local_pipe::computer;

use crate::pipe;

/// Tokens read at once. On a processor, more reads no faster, and shows progress less often.
pub const BATCH: usize = 512;

/// llama.cpp gives its reasons only to its log. The first error is the cause; later ones are its echoes.
static FIRST_ERROR: Mutex<Option<String>> = Mutex::new(None);

static BACKEND: LazyLock<LlamaBackend> = LazyLock::new(|| {
    // SAFETY: `keep_first_error` has the signature of a log callback, and uses no user data.
    unsafe { sys::llama_log_set(Some(keep_first_error), std::ptr::null_mut()) };
    LlamaBackend::init().expect("the backend is started only here")
});

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Vocabulary,
    Weights,
}

pub fn load(file: &Path, depth: Depth) -> Result<LlamaModel, String> {
    let backend = &*BACKEND;
    // By default every layer goes to the graphics card, in a build that can use one.
    let mut settings = LlamaModelParams::default().with_vocab_only(depth == Depth::Vocabulary);
    // Metal computes wrongly on an Intel Mac. `.cargo/llama.cmake` leaves it out there, but `cargo install` reads no such file.
    if cfg!(all(target_os = "macos", target_arch = "x86_64")) {
        settings = settings.with_n_gpu_layers(0);
    }
    with_cause(|| LlamaModel::load_from_file(backend, file, &settings))
}

pub fn context(model: &LlamaModel, window: u32) -> Result<LlamaContext<'_>, String> {
    let (n_batch, n_ubatch) = (BATCH as u32, BATCH as u32);
    open(
        model,
        sys::llama_context_params { n_ctx: window, n_batch, n_ubatch, ..defaults(computer::threads()) },
    )
}

/// Reads up to `tokens` at once, and aborts the process if it is given more.
pub fn embedding_context(
    model: &LlamaModel,
    tokens: u32,
    threads: usize,
) -> Result<LlamaContext<'_>, String> {
    let settings = sys::llama_context_params {
        n_ctx: tokens,
        n_batch: tokens,
        n_ubatch: tokens,
        embeddings: true,
        ..defaults(threads)
    };
    open(model, settings)
}

fn defaults(threads: usize) -> sys::llama_context_params {
    // SAFETY: this only fills a struct.
    let defaults = unsafe { sys::llama_context_default_params() };
    sys::llama_context_params {
        n_threads: threads as i32,
        n_threads_batch: threads as i32,
        // A large model takes many seconds over one batch, and Stop must not wait for it.
        abort_callback: Some(stopped),
        ..defaults
    }
}

fn open(model: &LlamaModel, settings: sys::llama_context_params) -> Result<LlamaContext<'_>, String> {
    // SAFETY: the wrapper, which has no setter for the callback, has this struct as its only field.
    // `transmute` checks that their sizes are equal.
    let settings = unsafe { std::mem::transmute::<sys::llama_context_params, LlamaContextParams>(settings) };
    with_cause(|| model.new_context(&BACKEND, settings))
}

/// Runs `call`, and words its failure as llama.cpp's log did.
pub fn with_cause<T, E: ToString>(call: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    let take = || FIRST_ERROR.lock().unwrap_or_else(PoisonError::into_inner).take();
    take();
    call().map_err(|error| take().unwrap_or_else(|| error.to_string()))
}

unsafe extern "C" fn keep_first_error(level: sys::ggml_log_level, text: *const c_char, _: *mut c_void) {
    if level == sys::GGML_LOG_LEVEL_ERROR {
        // SAFETY: llama.cpp passes a C string that outlives this call.
        let line = unsafe { CStr::from_ptr(text) }.to_string_lossy();
        // A line begins with the name of the function that wrote it.
        let cause = line.split_once(": ").map_or(&*line, |(_, cause)| cause).trim();
        FIRST_ERROR.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| cause.into());
    }
}

extern "C" fn stopped(_: *mut c_void) -> bool {
    pipe::stopped()
}
