//! Writes version 3 of the GGUF format: metadata, a table of tensors, then their data, all little-endian.

use std::io::{self, Seek, Write};

pub const MOSTLY_F16: u32 = 1;
const VERSION: u32 = 3;
const ALIGNMENT: u64 = 32;
const TENSOR_F32: u32 = 0;
const TENSOR_F16: u32 = 1;

enum Kind {
    Uint32 = 4,
    Int32 = 5,
    Float32 = 6,
    Bool = 7,
    String = 8,
    Array = 9,
}

pub enum Value {
    Count(u32),
    Real(f32),
    Flag(bool),
    Text(String),
    Texts(Vec<String>),
    Integers(Vec<i32>),
}

pub struct TensorEntry<'a> {
    pub name: &'a str,
    /// Outermost first.
    pub shape: &'a [usize],
    /// 32 bits a number, or else 16.
    pub wide: bool,
}

pub fn write_header(
    out: &mut impl Write,
    metadata: &[(impl AsRef<str>, Value)],
    tensors: &[TensorEntry],
) -> io::Result<()> {
    let mut header = Bytes(b"GGUF".to_vec());
    header.put(VERSION.to_le_bytes()).length(tensors.len()).length(metadata.len());
    for (key, value) in metadata {
        header.text(key.as_ref()).value(value);
    }
    let mut offset = 0u64;
    for tensor in tensors {
        header.text(tensor.name).put((tensor.shape.len() as u32).to_le_bytes());
        for extent in tensor.shape.iter().rev() {
            header.length(*extent);
        }
        let (kind, width) = if tensor.wide { (TENSOR_F32, 4) } else { (TENSOR_F16, 2) };
        header.put(kind.to_le_bytes()).put(offset.to_le_bytes());
        offset += (tensor.shape.iter().product::<usize>() as u64 * width).next_multiple_of(ALIGNMENT);
    }
    out.write_all(&header.0)
}

/// Comes before each tensor's data.
pub fn align(out: &mut (impl Write + Seek)) -> io::Result<()> {
    let position = out.stream_position()?;
    out.write_all(&[0; ALIGNMENT as usize][..(position.next_multiple_of(ALIGNMENT) - position) as usize])
}

struct Bytes(Vec<u8>);

impl Bytes {
    fn put(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(bytes.as_ref());
        self
    }

    fn length(&mut self, length: usize) -> &mut Self {
        self.put((length as u64).to_le_bytes())
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.length(text.len()).put(text)
    }

    fn kind(&mut self, kind: Kind) -> &mut Self {
        self.put((kind as u32).to_le_bytes())
    }

    fn value(&mut self, value: &Value) -> &mut Self {
        match value {
            Value::Count(count) => self.kind(Kind::Uint32).put(count.to_le_bytes()),
            Value::Real(real) => self.kind(Kind::Float32).put(real.to_le_bytes()),
            Value::Flag(flag) => self.kind(Kind::Bool).put([u8::from(*flag)]),
            Value::Text(text) => self.kind(Kind::String).text(text),
            Value::Texts(texts) => {
                self.kind(Kind::Array).kind(Kind::String).length(texts.len());
                texts.iter().fold(self, |bytes, text| bytes.text(text))
            }
            Value::Integers(integers) => {
                self.kind(Kind::Array).kind(Kind::Int32).length(integers.len());
                integers.iter().fold(self, |bytes, integer| bytes.put(integer.to_le_bytes()))
            }
        }
    }
}
