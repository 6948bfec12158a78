//! An SVG shape of any size. XML readers refuse an attribute of over 10 MB, so it is cut into
//! several `path` elements.

use std::fmt::{self, Formatter};

/// This is far below the limit, because libxml2 also refuses to hold 10 MB of input at once, and
/// lets go of it only after some of the elements.
const MOST_BYTES: usize = 1 << 14;

#[derive(Clone, Default)]
pub struct Shape(Vec<String>);

impl Shape {
    /// The path data to add to. If that is empty, the pen is at the origin.
    pub fn data(&mut self) -> &mut String {
        if self.0.last().is_none_or(|data| data.len() > MOST_BYTES) {
            self.0.push(String::new());
        }
        let last = self.0.len() - 1;
        &mut self.0[last]
    }

    pub fn write(&self, f: &mut Formatter<'_>, attributes: &str) -> fmt::Result {
        let mut parts = self.0.iter();
        parts.try_for_each(|data| writeln!(f, r#"<path {attributes} d="{data}"/>"#))
    }
}
