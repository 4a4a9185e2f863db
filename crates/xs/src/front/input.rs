//! Text on its way to the reader, or to a program that reads.

/// Where an [`TextInput`] gets more text.
pub trait TextSource {
    /// Adds some bytes, with `\n` for each line end, unless the text is over.
    fn more(&mut self, bytes: &mut Vec<u8>) -> bool;
}

/// The feed of a text that was complete from the start.
impl TextSource for () {
    fn more(&mut self, _: &mut Vec<u8>) -> bool {
        false
    }
}

/// It asks its feed only for what it needs, so that a prompt answers as soon as a form is complete.
pub struct TextInput<F> {
    pub source: F,
    bytes: Vec<u8>,
    position: usize,
    /// How many bytes came before `bytes`.
    dropped: usize,
}

impl TextInput<()> {
    pub fn of(text: &str) -> Self {
        Self { bytes: text.into(), ..Self::new(()) }
    }
}

impl<F: TextSource> TextInput<F> {
    pub fn new(source: F) -> Self {
        Self { source, bytes: Vec::new(), position: 0, dropped: 0 }
    }

    pub fn offset(&self) -> usize {
        self.dropped + self.position
    }

    /// Forgets the text that has arrived and not been read.
    pub fn discard(&mut self) {
        self.position = self.bytes.len();
    }

    pub fn next_byte(&mut self) -> Option<u8> {
        if !self.fill(1) {
            return None;
        }
        self.position += 1;
        Some(self.bytes[self.position - 1])
    }

    pub fn peek(&mut self) -> Option<char> {
        self.decode().map(|(character, _)| character)
    }

    pub fn next_if(&mut self, suits: impl FnOnce(char) -> bool) -> Option<char> {
        let (character, length) = self.decode().filter(|&(character, _)| suits(character))?;
        self.position += length;
        Some(character)
    }

    /// The next character and its length in bytes.
    fn decode(&mut self) -> Option<(char, usize)> {
        let first = self.fill(1).then(|| self.bytes[self.position])?;
        if first.is_ascii() {
            return Some((first.into(), 1));
        }
        let length = first.leading_ones() as usize;
        self.fill(length);
        let whole = self.bytes[self.position..].get(..length).and_then(|bytes| str::from_utf8(bytes).ok());
        let character = whole.and_then(|text| text.chars().next());
        Some(character.map_or((char::REPLACEMENT_CHARACTER, 1), |character| (character, length)))
    }

    fn fill(&mut self, length: usize) -> bool {
        while self.bytes.len() - self.position < length {
            self.bytes.drain(..self.position);
            self.dropped += self.position;
            self.position = 0;
            if !self.source.more(&mut self.bytes) {
                return false;
            }
        }
        true
    }
}
