//! A loaded model, and the tokens that it reads for a prompt.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use aho_corasick::AhoCorasick;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;
use llama_cpp_2::token_type::LlamaTokenAttr;
use throughline_context::{LocalCause, ModelFlaw, Prompt};

use super::calls::Calls;
use super::template::Template;
use super::thoughts::{self, Thoughts};
use crate::Result;
use crate::header::Header;
use crate::llama::{self, Depth};

pub struct Model {
    pub llama: LlamaModel,
    pub header: Header,
    /// Whether it may think before it answers, although it is asked not to.
    pub reasons: bool,
    template: Template,
    /// The spellings of the tokens that give a chat its structure.
    markup: AhoCorasick,
    /// Put inside markup that a message happens to hold. No message can know it. It is all digits, which
    /// no filter of a template escapes or changes.
    seam: String,
}

pub struct Encoded {
    pub tokens: Vec<LlamaToken>,
    /// Ready for the reply, which the template may have begun with a thought.
    pub thoughts: Thoughts,
    pub calls: Calls,
}

impl Model {
    pub fn open(file: &Path, depth: Depth) -> Result<Self, ModelFlaw> {
        let header = Header::read(file)?;
        let source = header.text("tokenizer.chat_template").ok_or(ModelFlaw::NoChatTemplate)?;
        let llama = llama::load(file, depth).map_err(|detail| ModelFlaw::NotLoaded { detail })?;
        let vocabulary = llama.vocab();
        let spelling = |token: LlamaToken| {
            let text = if token.0 >= 0 { vocabulary.text(token) } else { None };
            text.unwrap_or_default().to_string_lossy().into_owned()
        };
        let unusable = |error: minijinja::Error| ModelFlaw::UnusableTemplate { detail: error.to_string() };
        let template = Template::new(&source, spelling(vocabulary.bos()), spelling(vocabulary.eos()))
            .map_err(unusable)?;
        let sample = template
            .render(&Prompt::single(String::new(), "Hello".into(), 1), str::to_owned)
            .map_err(unusable)?;
        let markup = vocabulary.tokens().filter_map(|token| {
            let kind = vocabulary.attr(token);
            let control = kind.intersects(LlamaTokenAttr::Control | LlamaTokenAttr::Unknown);
            if !control && !kind.contains(LlamaTokenAttr::UserDefined) {
                return None;
            }
            let text = spelling(token);
            // Other added tokens are ordinary text, such as indentation.
            let is_markup = text.trim().chars().count() > 1 && (control || source.contains(&text));
            if is_markup { Some(text) } else { None }
        });
        let markup = AhoCorasick::new(markup)
            .map_err(|error| ModelFlaw::UnusableVocabulary { detail: error.to_string() })?;
        let seam = format!("{:020}", RandomState::new().hash_one(0));
        Ok(Self { reasons: thoughts::are_possible(&source, &sample), llama, header, template, markup, seam })
    }

    pub fn encode(&self, prompt: &Prompt) -> Result<Encoded> {
        let rendered = self
            .template
            .render(prompt, |text| self.quote(text))
            .map_err(|error| LocalCause::TemplateRefused { detail: error.to_string() })?;
        let vocabulary = self.llama.vocab();
        let tokenize = |text: &str| {
            // With too little room, the wrapper does all the work twice.
            let mut tokens = Vec::with_capacity(text.len() + 1);
            vocabulary.tokenize_into(text.as_bytes(), &mut tokens, false, true);
            tokens
        };
        let mut pieces = rendered.split(&self.seam);
        let mut tokens = pieces.next().map(tokenize).unwrap_or_default();
        // SentencePiece puts a space before whatever it is given; a line break takes that space away with it.
        let lead = tokenize("\n");
        for piece in pieces {
            match tokenize(&format!("\n{piece}")).strip_prefix(lead.as_slice()) {
                Some(rest) => tokens.extend(rest),
                None => tokens.extend(tokenize(piece)),
            }
        }
        if vocabulary.should_add_bos() && tokens.first() != Some(&vocabulary.bos()) {
            tokens.insert(0, vocabulary.bos());
        }
        let calls = Calls::new(self.template.call_format(prompt));
        Ok(Encoded { tokens, thoughts: Thoughts::after(&rendered), calls })
    }

    /// Parts each piece of markup after its first character, so that template and tokenizer take it as text.
    fn quote(&self, text: &str) -> String {
        let second_character = |start| text.ceil_char_boundary(start + 1);
        let mut cuts: Vec<_> =
            self.markup.find_overlapping_iter(text).map(|found| second_character(found.start())).collect();
        cuts.extend([0, text.len()]);
        cuts.sort_unstable();
        cuts.dedup();
        cuts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect::<Vec<_>>().join(&self.seam)
    }
}
