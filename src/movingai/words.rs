//! Reads a line a word at a time, and keeps the line and column for error messages.

use std::str::FromStr;

use crate::grid::{ParseCause, ParseError, rows::lines};

/// The lines of a text that hold more than blanks.
pub fn filled_lines(text: &str) -> impl Iterator<Item = Words<'_>> {
    let filled = lines(text).filter(|(_, line)| !line.trim().is_empty());
    filled.map(|(number, line)| Words {
        number,
        line,
        read: 0,
    })
}

/// A line, read a word at a time.
#[derive(Clone)]
pub struct Words<'a> {
    pub number: usize,
    pub line: &'a str,
    /// Bytes of the line that have been read.
    read: usize,
}

impl<'a> Words<'a> {
    /// An empty line just past the end of `text`, where an error about missing input can point.
    pub fn after(text: &str) -> Words<'a> {
        Words {
            number: lines(text).count() + 1,
            line: "",
            read: 0,
        }
    }

    fn rest(&self) -> &'a str {
        self.line[self.read..].trim_start()
    }

    pub fn peek(&self) -> &'a str {
        self.rest().split_whitespace().next().unwrap_or("")
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let rest = self.rest();
        self.read = self.line.len() - rest.len() + bytes;
        &rest[..bytes]
    }

    /// An error at the next word.
    pub fn error(&self, cause: ParseCause) -> ParseError {
        let before = &self.line[..self.line.len() - self.rest().len()];
        cause.at(self.number, before.chars().count() + 1)
    }

    /// An error that quotes the start of the next word.
    pub fn unexpected(&self, expected: &'static str) -> ParseError {
        self.error(match self.peek() {
            "" => ParseCause::unexpected(expected, "nothing"),
            word => ParseCause::unexpected_word(expected, word),
        })
    }

    /// Reads the next word if it is `keyword`, in any letter case.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let found = self.peek().eq_ignore_ascii_case(keyword);
        if found {
            self.advance(keyword.len());
        }
        found
    }

    /// Reads the next word as a number that is `valid`.
    pub fn number<N: FromStr>(
        &mut self,
        expected: &'static str,
        valid: impl Fn(&N) -> bool,
    ) -> Result<N, ParseError> {
        let word = self.peek();
        let number = word
            .parse()
            .ok()
            .filter(valid)
            .ok_or_else(|| self.unexpected(expected))?;
        self.advance(word.len());
        Ok(number)
    }

    /// Reads a name. Between two tabs it may hold spaces; otherwise it is one word.
    pub fn name(&mut self) -> &'a str {
        let follows_tab = self.line[self.read..]
            .trim_start_matches(' ')
            .starts_with('\t');
        let name = match self.rest().trim_end().split_once('\t') {
            Some((name, _)) if follows_tab => name.trim_end(),
            _ => self.peek(),
        };
        self.advance(name.len())
    }

    /// Checks that no word is left.
    pub fn end(&self) -> Result<(), ParseError> {
        match self.rest() {
            "" => Ok(()),
            _ => Err(self.unexpected("the end of the line")),
        }
    }
}
