//! Llama-architecture safetensors to a 16-bit GGUF file, a few rows at a time.

pub mod gguf;
mod tensor;
mod vocabulary;

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use serde::Deserialize;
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

pub struct Conversion {
    config: Config,
    metadata: Vec<(&'static str, Value)>,
}

#[derive(Deserialize)]
struct Config {
    hidden_size: u32,
    intermediate_size: u32,
    num_hidden_layers: u32,
    num_attention_heads: u32,
    num_key_value_heads: Option<u32>,
    head_dim: Option<u32>,
    max_position_embeddings: u32,
    rms_norm_eps: f32,
    rope_theta: Option<f32>,
    rope_scaling: Option<Rope>,
    /// What newer configurations have in place of the two above.
    rope_parameters: Option<Rope>,
    vocab_size: u32,
}

#[derive(Deserialize)]
struct Rope {
    rope_type: Option<String>,
    rope_theta: Option<f32>,
}

impl Conversion {
    /// `read` gives the content of a description, by name.
    pub fn plan(read: impl Fn(&str) -> Option<Vec<u8>>) -> Result<Self, ModelFlaw> {
        let kind = parse::<serde_json::Value>(&read, CONFIG)?["model_type"].clone();
        if kind != "llama" {
            let architecture = kind.as_str().map_or_else(|| kind.to_string(), String::from);
            return Err(ModelFlaw::ForeignArchitecture { architecture });
        }
        let config: Config = parse(&read, CONFIG)?;
        let rope = config.rope_parameters.as_ref().or(config.rope_scaling.as_ref());
        if rope.is_some_and(|rope| rope.rope_type.as_deref() != Some("default")) {
            return Err(ModelFlaw::ForeignScaling);
        }
        let rope_base = rope.and_then(|rope| rope.rope_theta).or(config.rope_theta).unwrap_or(10_000.0);
        let mut metadata = vec![
            ("general.architecture", Value::Text("llama".into())),
            ("general.file_type", Value::Count(gguf::MOSTLY_F16)),
            ("llama.block_count", Value::Count(config.num_hidden_layers)),
            ("llama.context_length", Value::Count(config.max_position_embeddings)),
            ("llama.embedding_length", Value::Count(config.hidden_size)),
            ("llama.feed_forward_length", Value::Count(config.intermediate_size)),
            ("llama.vocab_size", Value::Count(config.vocab_size)),
            ("llama.attention.head_count", Value::Count(config.num_attention_heads)),
            (
                "llama.attention.head_count_kv",
                Value::Count(config.num_key_value_heads.unwrap_or(config.num_attention_heads)),
            ),
            ("llama.attention.key_length", Value::Count(config.head_size())),
            ("llama.attention.value_length", Value::Count(config.head_size())),
            ("llama.attention.layer_norm_rms_epsilon", Value::Real(config.rms_norm_eps)),
            ("llama.rope.dimension_count", Value::Count(config.head_size())),
            ("llama.rope.freq_base", Value::Real(rope_base)),
        ];
        let template = read(TEMPLATE).map(|source| String::from_utf8_lossy(&source).into_owned());
        let (tokenizer, settings) = (parse(&read, TOKENIZER)?, parse(&read, TOKENIZER_CONFIG)?);
        metadata.extend(vocabulary::metadata(tokenizer, &settings, template, config.vocab_size)?);
        Ok(Self { config, metadata })
    }

    pub fn tensors(&self, files: &[PathBuf]) -> Result<Vec<Tensor>, ModelFlaw> {
        let mut tensors = Vec::new();
        for file in files {
            tensors.extend(Tensor::all_in(file, self.config.head_size() as usize)?);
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

impl Config {
    fn head_size(&self) -> u32 {
        self.head_dim.unwrap_or(self.hidden_size / self.num_attention_heads.max(1))
    }
}

fn parse<T: DeserializeOwned>(read: impl Fn(&str) -> Option<Vec<u8>>, name: &str) -> Result<T, ModelFlaw> {
    serde_json::from_slice(&read(name).unwrap_or_default())
        .map_err(|error| ModelFlaw::ForeignFile { file: name.into(), detail: error.to_string() })
}
