//! Which of a repository's files make the model.

use throughline_context::ModelFlaw;

use super::HubFile;
use crate::convert::{DESCRIPTIONS, TEMPLATE};

/// Four bits a weight lose little, and are what a processor runs fastest.
const PREFERRED_PRECISIONS: [&str; 6] = ["q4_k_m", "q4_0", "q5_k_m", "q6_k", "q8_0", "f16"];

#[derive(Debug)]
pub struct Source<'a> {
    /// One GGUF file, or the safetensors files.
    pub weights: Vec<&'a HubFile>,
    /// What a conversion needs beside safetensors. A GGUF file needs nothing.
    pub descriptions: Vec<&'a HubFile>,
}

impl<'a> Source<'a> {
    /// `variant` is part of a GGUF file's name.
    pub fn choose(files: &'a [HubFile], variant: Option<&str>) -> Result<Self, ModelFlaw> {
        let ggufs_named = |part: &str| {
            let part = part.to_lowercase();
            files.iter().filter(move |file| {
                let name = file.path.to_lowercase();
                // Left out: the part of a model that sees images, and models split over several files.
                name.ends_with(".gguf")
                    && name.contains(&part)
                    && !name.contains("mmproj")
                    && !name.contains("-of-0")
            })
        };
        // A smaller file of the same precision is a draft model, which only speeds up the real one.
        let gguf = |part: &str| ggufs_named(part).max_by_key(|file| file.size);
        let chosen = match variant {
            Some(variant) => {
                Some(gguf(variant).ok_or_else(|| ModelFlaw::NoSuchVariant { variant: variant.into() })?)
            }
            None => PREFERRED_PRECISIONS.into_iter().find_map(gguf).or_else(|| gguf("")),
        };
        if let Some(file) = chosen {
            return Ok(Self { weights: vec![file], descriptions: Vec::new() });
        }
        let is_weights =
            |file: &&HubFile| file.path.starts_with("model") && file.path.ends_with(".safetensors");
        let weights: Vec<_> = files.iter().filter(is_weights).collect();
        if weights.is_empty() {
            return Err(ModelFlaw::NoWeights);
        }
        let named = |name: &str| files.iter().find(|file| file.path == name);
        let required = DESCRIPTIONS
            .into_iter()
            .map(|name| named(name).ok_or_else(|| ModelFlaw::MissingFile { file: name.into() }));
        let descriptions = required.chain(named(TEMPLATE).map(Ok)).collect::<Result<_, _>>()?;
        Ok(Self { weights, descriptions })
    }

    pub fn files(&self) -> impl Iterator<Item = &'a HubFile> {
        self.descriptions.iter().chain(&self.weights).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The files are listed smallest first.
    fn choose(names: &[&str], variant: Option<&str>) -> Result<String, ModelFlaw> {
        let files: Vec<_> = names.iter().zip(1..).map(|(name, size)| HubFile::listed(name, size)).collect();
        let source = Source::choose(&files, variant)?;
        Ok(source.files().map(|file| file.path.as_str()).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn the_best_precision_is_taken_unless_another_is_named() {
        let names =
            ["draft-Q4_K_M.gguf", "m-Q4_0.gguf", "m-Q4_K_M.gguf", "m-Q8_0.gguf", "mmproj-Q4_K_M.gguf"];
        assert_eq!(choose(&names, None).unwrap(), "m-Q4_K_M.gguf");
        assert_eq!(choose(&names, Some("q8_0")).unwrap(), "m-Q8_0.gguf");
        assert_eq!(choose(&names, Some("Q2_K")), Err(ModelFlaw::NoSuchVariant { variant: "Q2_K".into() }));
        assert_eq!(choose(&["README.md", "model.gguf"], None).unwrap(), "model.gguf");
    }

    #[test]
    fn safetensors_come_with_their_descriptions() {
        let names =
            ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors", "README.md"];
        assert_eq!(choose(&names, None).unwrap(), names[..4].join(" "));
        assert_eq!(choose(&names[1..], None), Err(ModelFlaw::MissingFile { file: "config.json".into() }));
        assert_eq!(choose(&["m-Q4_0-00001-of-00002.gguf"], None), Err(ModelFlaw::NoWeights));
    }
}
