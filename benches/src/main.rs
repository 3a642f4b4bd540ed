//! Benchmarks. Each target is a ratio within one run; docs/benchmarks.md has the methods.

mod answers;
mod bench;
mod bill;
mod conversations;
mod documents;
mod embedding;
mod facts;
mod import;
mod large_library;
mod local_model;
mod long_chat;
mod long_list;
mod planted;
mod prose;
mod recall;
mod vectors;
mod waiting;

use std::path::PathBuf;

use clap::Parser;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(name = "scripts/bench")]
enum Benchmark {
    /// Enter to request, first admission, import and search, on chats of up to 100,000 messages; the list of 20,000 chats
    Engine,
    /// Enter to request and memory, with recall across 1,000,000 messages in 20,000 chats
    LargeLibrary,
    /// Time and memory for a generated ChatGPT export of 500 MB
    LargeImport,
    /// The words and time of reading documents, against pdftotext and soffice, which must be on PATH
    Documents { folder: PathBuf },
    /// How many automatic compactions make the person wait
    Waiting,
    /// How much of the evidence for a question is in its request
    Recall {
        /// LoCoMo or BEAM, as JSON, which may be gzipped
        path: PathBuf,
        /// Leave out the scores with meaning, which need the embedding model
        #[arg(long)]
        words_alone: bool,
    },
    /// How many questions a small real model answers rightly, with and without the memory
    Answers {
        /// LoCoMo, as JSON, which may be gzipped
        path: PathBuf,
        /// How many of its questions to ask, beside those about planted facts
        #[arg(long, default_value_t = 15)]
        questions: usize,
    },
    /// How many instructions are found, and how many other sentences are taken for them
    Facts {
        /// BEAM, as JSON, which may be gzipped
        path: Option<PathBuf>,
        /// First write the weights anew, from benches/facts. They hold from the next build
        #[arg(long)]
        fit: bool,
    },
    /// What recall adds to the cost of the longest chat of BEAM
    Bill { path: PathBuf },
    /// The built-in model against llama-server, which must be on PATH
    LocalModel { gguf: PathBuf },
    /// The embedding model against ONNX Runtime
    Embedding {
        /// The model's own files. scripts/bench gets them
        #[arg(long, env = "THROUGHLINE_TEST_EMBEDDING")]
        files: PathBuf,
        /// A Python with benches/onnx/requirements.txt. scripts/bench makes one
        #[arg(long, env = "THROUGHLINE_BENCH_PYTHON")]
        python: PathBuf,
    },
}

fn main() -> Outcome {
    throughline_local_model::serve_if_child();
    throughline_engine::serve_if_reader();
    tokio::runtime::Runtime::new()?.block_on(async {
        match Benchmark::parse() {
            Benchmark::Engine => long_chat::run().await,
            Benchmark::LargeLibrary => large_library::run().await,
            Benchmark::LargeImport => import::run(),
            Benchmark::Documents { folder } => documents::run(&folder),
            Benchmark::Waiting => waiting::run().await,
            Benchmark::Recall { path, words_alone } => recall::run(&path, words_alone).await,
            Benchmark::Answers { path, questions } => answers::run(&path, questions).await,
            Benchmark::Facts { path, fit } => facts::run(path.as_deref(), fit).await,
            Benchmark::Bill { path } => bill::run(&path).await,
            Benchmark::LocalModel { gguf } => local_model::run(&gguf).await,
            Benchmark::Embedding { files, python } => embedding::run(&files, &python).await,
        }
    })
}
