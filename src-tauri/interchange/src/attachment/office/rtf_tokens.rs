//! The tokens of Rich Text.

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Open,
    Close,
    /// A control word and its number, or a control symbol such as `*`.
    Word(&'a str, Option<i32>),
    /// Text in the font's code page.
    Byte(u8),
    /// Text in UTF-16.
    Unit(u16),
}

pub struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    /// Passes over the stand-ins that follow a Unicode character, for older programs.
    pub fn skip_stand_ins(&mut self, count: i32) {
        for _ in 0..count {
            let before = self.0;
            if matches!(self.next(), None | Some(Token::Open | Token::Close | Token::Word("u", _))) {
                self.0 = before;
                return;
            }
        }
    }

    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        taken
    }

    fn take_text(&mut self, count: usize) -> &'a str {
        std::str::from_utf8(self.take(count)).unwrap_or_default()
    }

    fn control(&mut self) -> Option<Token<'a>> {
        let letters = self.0.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        if letters == 0 {
            return Some(match self.take(1).first()? {
                b'\'' => Token::Byte(u8::from_str_radix(self.take_text(2), 16).unwrap_or(b'?')),
                b'\r' | b'\n' => Token::Word("par", None),
                b'*' => Token::Word("*", None),
                b'~' => Token::Unit(0x20),
                b'_' => Token::Unit(0x2D),
                &byte @ (b'\\' | b'{' | b'}') => Token::Byte(byte),
                _ => Token::Unit(0xAD),
            });
        }
        let name = self.take_text(letters);
        let sign = usize::from(self.0.starts_with(b"-"));
        let digits = self.0[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let number = if digits == 0 { None } else { self.take_text(sign + digits).parse().ok() };
        self.take(usize::from(self.0.starts_with(b" ")));
        Some(match name {
            "bin" => {
                self.take(number.unwrap_or(0).max(0) as usize);
                Token::Word(name, Some(0))
            }
            "endash" => Token::Unit(0x2013),
            "emdash" => Token::Unit(0x2014),
            "lquote" => Token::Unit(0x2018),
            "rquote" => Token::Unit(0x2019),
            "ldblquote" => Token::Unit(0x201C),
            "rdblquote" => Token::Unit(0x201D),
            "tab" => Token::Unit(0x20),
            _ => Token::Word(name, number),
        })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            return match *self.take(1).first()? {
                b'\r' | b'\n' | 0 => continue,
                b'{' => Some(Token::Open),
                b'}' => Some(Token::Close),
                b'\\' => self.control(),
                byte => Some(Token::Byte(byte)),
            };
        }
    }
}
