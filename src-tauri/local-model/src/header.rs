//! A GGUF file's header: whether the file is a whole model, and what that model will take in memory.

use std::ffi::{CStr, CString};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::ptr::NonNull;

use llama_cpp_sys_2 as sys;
use throughline_context::ModelFlaw;
use throughline_local_pipe::computer::Footprint;

pub struct Header {
    gguf: NonNull<sys::gguf_context>,
    file_bytes: u64,
}

impl Header {
    pub fn read(path: &Path) -> Result<Self, ModelFlaw> {
        let metadata = path.metadata()?;
        let mut magic = Vec::new();
        if metadata.is_file() {
            File::open(path)?.take(4).read_to_end(&mut magic)?;
        }
        if magic != b"GGUF" {
            return Err(ModelFlaw::NotGguf);
        }
        let name = path.to_str().and_then(|name| CString::new(name).ok());
        let name = name.ok_or(ModelFlaw::PathNotUnicode)?;
        let without_tensors = sys::gguf_init_params { no_alloc: true, ctx: std::ptr::null_mut() };
        // SAFETY: `name` is a C string, and a failure gives null.
        let gguf = NonNull::new(unsafe { sys::gguf_init_from_file(name.as_ptr(), without_tensors) });
        let gguf = gguf.ok_or(ModelFlaw::DamagedHeader)?;
        let header = Self { gguf, file_bytes: metadata.len() };
        if header.number("split.count").is_some_and(|parts| parts > 1) {
            return Err(ModelFlaw::Split);
        }
        let whole_bytes = header.whole_bytes();
        if header.file_bytes < whole_bytes {
            return Err(ModelFlaw::Incomplete {
                missing_bytes: whole_bytes - header.file_bytes,
                whole_bytes,
            });
        }
        Ok(header)
    }

    pub fn text(&self, key: &str) -> Option<String> {
        let (gguf, index) = (self.gguf.as_ptr(), self.find(key)?);
        // SAFETY: the index was found, and the value is read as the type that it has.
        unsafe {
            if sys::gguf_get_kv_type(gguf, index) != sys::GGUF_TYPE_STRING {
                return None;
            }
            Some(CStr::from_ptr(sys::gguf_get_val_str(gguf, index)).to_string_lossy().into_owned())
        }
    }

    /// Errs on the large side for architectures that keep less than a key and a value in every layer.
    pub fn footprint(&self) -> Footprint {
        const BYTES_PER_NUMBER: u64 = 2;
        /// More than llama.cpp runs.
        const MOST_LAYERS: u64 = 1024;
        let architecture = self.text("general.architecture").unwrap_or_default();
        let of_layer = |key: &str, layer| self.number_at(&format!("{architecture}.{key}"), layer);
        let of_model = |key: &str| of_layer(key, 0).unwrap_or(0);
        let layers = of_model("block_count").saturating_sub(of_model("attention.shared_kv_layers"));
        let per_layer = (0..layers.min(MOST_LAYERS) as usize).map(|layer| {
            let heads = of_layer("attention.head_count", layer).unwrap_or(0);
            let slides = of_layer("attention.sliding_window_pattern", layer) == Some(1);
            let width = |key: &str| {
                let sliding = if slides { of_layer(&format!("{key}_swa"), layer) } else { None };
                sliding.or(of_layer(key, layer)).unwrap_or(of_model("embedding_length") / heads.max(1))
            };
            let widths = width("attention.key_length") + width("attention.value_length");
            of_layer("attention.head_count_kv", layer)
                .unwrap_or(heads)
                .saturating_mul(widths * BYTES_PER_NUMBER)
        });
        Footprint {
            weight_bytes: self.file_bytes,
            bytes_per_token: per_layer.fold(0, u64::saturating_add),
            trained_window: of_model("context_length") as u32,
        }
    }

    fn whole_bytes(&self) -> u64 {
        let gguf = self.gguf.as_ptr();
        // SAFETY: every index is below the number of tensors.
        unsafe {
            let end =
                |tensor| sys::gguf_get_tensor_offset(gguf, tensor) + sys::gguf_get_tensor_size(gguf, tensor);
            let last = (0..sys::gguf_get_n_tensors(gguf)).map(end).max();
            last.map_or(0, |end| (sys::gguf_get_data_offset(gguf) + end) as u64)
        }
    }

    fn find(&self, key: &str) -> Option<i64> {
        let key = CString::new(key).ok()?;
        // SAFETY: `key` is a C string.
        let index = unsafe { sys::gguf_find_key(self.gguf.as_ptr(), key.as_ptr()) };
        if index >= 0 { Some(index) } else { None }
    }

    fn number(&self, key: &str) -> Option<u64> {
        self.number_at(key, 0)
    }

    /// A key holds either one number for all layers, or an array with one for each.
    fn number_at(&self, key: &str, layer: usize) -> Option<u64> {
        let (gguf, index) = (self.gguf.as_ptr(), self.find(key)?);
        // SAFETY: the index was found, and each value is read within its array, as the type that it has.
        unsafe {
            let is_array = sys::gguf_get_kv_type(gguf, index) == sys::GGUF_TYPE_ARRAY;
            if is_array && layer >= sys::gguf_get_arr_n(gguf, index) {
                return None;
            }
            let kind = if is_array {
                sys::gguf_get_arr_type(gguf, index)
            } else {
                sys::gguf_get_kv_type(gguf, index)
            };
            let data = || {
                if is_array {
                    sys::gguf_get_arr_data(gguf, index)
                } else {
                    sys::gguf_get_val_data(gguf, index)
                }
            };
            let at = if is_array { layer } else { 0 };
            match kind {
                sys::GGUF_TYPE_BOOL => Some(data().cast::<u8>().add(at).read().into()),
                sys::GGUF_TYPE_UINT16 => Some(data().cast::<u16>().add(at).read_unaligned().into()),
                sys::GGUF_TYPE_UINT32 | sys::GGUF_TYPE_INT32 => {
                    Some(data().cast::<u32>().add(at).read_unaligned().into())
                }
                _ => None,
            }
        }
    }
}

impl Drop for Header {
    fn drop(&mut self) {
        // SAFETY: this is the only owner.
        unsafe { sys::gguf_free(self.gguf.as_ptr()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::gguf::{Value, write_header};

    fn bytes_per_token(shape: Vec<(&str, Value)>) -> u64 {
        let mut metadata = vec![("general.architecture", Value::Text("m".into()))];
        metadata.extend(shape);
        let mut file = tempfile::NamedTempFile::new().unwrap();
        write_header(&mut file, &metadata, &[]).unwrap();
        Header::read(file.path()).unwrap().footprint().bytes_per_token
    }

    #[test]
    fn a_token_takes_a_key_and_a_value_in_each_layer_that_keeps_its_own() {
        let uniform = vec![
            ("m.block_count", Value::Count(30)),
            ("m.embedding_length", Value::Count(576)),
            ("m.attention.head_count", Value::Count(9)),
            ("m.attention.head_count_kv", Value::Count(3)),
        ];
        assert_eq!(bytes_per_token(uniform), 30 * 3 * 64 * 4);
        let varied = vec![
            ("m.block_count", Value::Count(3)),
            ("m.attention.shared_kv_layers", Value::Count(1)),
            ("m.attention.head_count_kv", Value::Integers(vec![8, 2, 8])),
            ("m.attention.sliding_window_pattern", Value::Integers(vec![1, 0, 1])),
            ("m.attention.key_length", Value::Count(512)),
            ("m.attention.value_length", Value::Count(512)),
            ("m.attention.key_length_swa", Value::Count(256)),
            ("m.attention.value_length_swa", Value::Count(256)),
        ];
        assert_eq!(bytes_per_token(varied), (8 * 256 + 2 * 512) * 4);
    }
}
