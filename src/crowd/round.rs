//! What the dealing of spots and the searching for guides work with.

use super::boards::Boards;
use super::member::Member;
use super::units::Units;
use super::walls::Walls;
use crate::answer::Path;
use crate::engine::Engines;
use crate::geometry::Pos;
use crate::plan::Nearest;
use crate::rules::Rules;

pub struct Round<'a> {
    pub engines: &'a mut Engines,
    pub nearest: &'a mut Nearest,
    pub path: &'a mut Path,
    pub rules: &'a Rules,
    pub boards: &'a Boards<'a>,
    pub walls: &'a Walls,
    pub units: &'a mut Units,
}

impl Round<'_> {
    /// The steps to the first wall on a unit's guide, if there is one, and where it is.
    pub fn first_wall(&self, member: &Member) -> Option<(usize, Pos)> {
        self.walls.first_on(&member.errand.guide, self.boards.index)
    }
}
