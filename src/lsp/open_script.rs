//! An open script, and the translation between byte offsets and the protocol's UTF-16 positions.

use lsp_types::{Location, Position, Range, Uri};

use crate::source::{BOM, LineIndex, Span};

pub(super) struct OpenScript {
    pub uri: Uri,
    /// Without a byte order mark.
    pub text: String,
    /// Whether the editor's text starts with a mark, which its positions in the first line count.
    has_mark: bool,
    pub lines: LineIndex,
    /// For each character outside ASCII: its offset, and by how much the text up to and including it is
    /// shorter in UTF-16 units than in bytes. It keeps a position cheap even on a very long line.
    excess_bytes: Vec<(usize, usize)>,
}

impl OpenScript {
    pub fn new(uri: Uri, mut text: String) -> Self {
        let has_mark = text.starts_with(BOM);
        if has_mark {
            text.remove(0);
        }
        let mut excess = 0;
        let excess_bytes = (text.char_indices().filter(|(_, character)| !character.is_ascii()))
            .map(|(offset, character)| {
                excess += character.len_utf8() - character.len_utf16();
                (offset, excess)
            })
            .collect();
        Self { uri, lines: LineIndex::new(&text), text, has_mark, excess_bytes }
    }

    /// The offset of a position. One past the end of its line, or of the text, means that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.lines.line(position.line as usize) else { return self.text.len() };
        let mut units = self.mark_units(position.line as usize);
        let within = self.text.as_str()[line].find(|character: char| {
            units += character.len_utf16();
            units > position.character as usize
        });
        within.map_or(line.end, |within| line.start + within)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }

    fn position(&self, offset: usize) -> Position {
        let (index, line) = self.lines.locate(offset);
        let units = self.mark_units(index) + self.units_before(offset) - self.units_before(line.start);
        Position::new(index as u32, units as u32)
    }

    fn mark_units(&self, line_index: usize) -> usize {
        usize::from(self.has_mark && line_index == 0)
    }

    fn units_before(&self, offset: usize) -> usize {
        let earlier = &self.excess_bytes[..self.excess_bytes.partition_point(|&(start, _)| start < offset)];
        offset - earlier.last().map_or(0, |&(_, excess)| excess)
    }
}
