//! Safetensors to a 16-bit GGUF file, a few rows at a time.

pub mod gguf;
mod granite;
mod llama;
mod modern_bert;
mod tensor;
mod vocabulary;

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use throughline_context::ModelFlaw;

use self::gguf::Value;
use self::tensor::{Narrower, Tensor};

pub const DESCRIPTIONS: [&str; 3] = [CONFIG, TOKENIZER, TOKENIZER_CONFIG];
/// Newer repositories keep the chat template in a file of its own.
pub const TEMPLATE: &str = "chat_template.jinja";
const CONFIG: &str = "config.json";
const TOKENIZER: &str = "tokenizer.json";
const TOKENIZER_CONFIG: &str = "tokenizer_config.json";

/// What a model is wanted for, which decides the architecture that it must have.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Chat,
    Embedding,
}

pub struct Conversion {
    metadata: Vec<(String, Value)>,
    head_size: u32,
    vocab_size: u32,
    /// llama.cpp's name for a tensor, both without `.weight`.
    tensor_name: fn(&str) -> Option<String>,
}

impl Conversion {
    /// `read` gives the content of a description, by name.
    pub fn plan(read: impl Fn(&str) -> Option<Vec<u8>>, purpose: Purpose) -> Result<Self, ModelFlaw> {
        let kind = parse::<serde_json::Value>(&read, CONFIG)?["model_type"].clone();
        let mut conversion = match (purpose, kind.as_str()) {
            (Purpose::Chat, Some("llama")) => llama::plan("llama", &parse(&read, CONFIG)?, Vec::new())?,
            (Purpose::Chat, Some("granitemoehybrid")) => granite::plan(parse(&read, CONFIG)?)?,
            (Purpose::Embedding, Some("modernbert")) => modern_bert::plan(parse(&read, CONFIG)?),
            (_, name) => {
                let architecture = name.map_or_else(|| kind.to_string(), String::from);
                return Err(ModelFlaw::ForeignArchitecture { architecture });
            }
        };
        let (tokenizer, settings) = (parse(&read, TOKENIZER)?, parse(&read, TOKENIZER_CONFIG)?);
        for (key, value) in vocabulary::metadata(tokenizer, &settings, conversion.vocab_size)? {
            conversion.metadata.push((key.into(), value));
        }
        if purpose == Purpose::Chat {
            let template = read(TEMPLATE).map(|source| String::from_utf8_lossy(&source).into_owned());
            let template = template.or_else(|| settings["chat_template"].as_str().map(String::from));
            let template = template.ok_or(ModelFlaw::NoChatTemplate)?;
            conversion.metadata.push(("tokenizer.chat_template".into(), Value::Text(template)));
        }
        Ok(conversion)
    }

    pub fn tensors(&self, files: &[PathBuf]) -> Result<Vec<Tensor>, ModelFlaw> {
        let mut tensors = Vec::new();
        for file in files {
            tensors.extend(Tensor::all_in(file, self.head_size as usize, self.tensor_name)?);
        }
        Ok(tensors)
    }

    /// `progress` hears of each stretch of the source's bytes.
    pub fn write(&self, tensors: &[Tensor], to: &Path, mut progress: impl FnMut(usize)) -> io::Result<()> {
        let mut out = BufWriter::new(File::create(to)?);
        gguf::write_header(&mut out, &self.metadata, &tensors.iter().map(Tensor::entry).collect::<Vec<_>>())?;
        let narrower = Narrower::new();
        for tensor in tensors {
            gguf::align(&mut out)?;
            tensor.write(&mut out, &narrower, &mut progress)?;
        }
        gguf::align(&mut out)?;
        out.into_inner()?.sync_all()
    }
}

/// llama.cpp looks for each of `settings` under the name of the architecture.
fn metadata_of(architecture: &str, settings: Vec<(&str, Value)>) -> Vec<(String, Value)> {
    let mut metadata = vec![
        ("general.architecture".into(), Value::Text(architecture.into())),
        ("general.file_type".into(), Value::Count(gguf::MOSTLY_F16)),
    ];
    metadata.extend(settings.into_iter().map(|(key, value)| (format!("{architecture}.{key}"), value)));
    metadata
}

fn parse<T: DeserializeOwned>(read: impl Fn(&str) -> Option<Vec<u8>>, name: &str) -> Result<T, ModelFlaw> {
    serde_json::from_slice(&read(name).unwrap_or_default())
        .map_err(|error| ModelFlaw::ForeignFile { file: name.into(), detail: error.to_string() })
}
