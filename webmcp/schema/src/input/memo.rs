//! Verdicts already reached. Without them, a union whose branches both refer back to it
//! would double the work at each level of the input.

use super::node::Id;

/// The verdicts of referenced schemas on one value, and the memos of that value's children.
#[derive(Default)]
pub(super) struct Memo {
    pub(super) verdicts: Vec<Verdict>,
    children: Vec<Memo>,
}

pub(super) struct Verdict {
    pub(super) node: Id,
    /// `None` while the verdict is being reached.
    pub(super) passed: Option<bool>,
    pub(super) reported: bool,
}

impl Memo {
    /// The memo of an item or member. A schema with no references needs none, and allocates none.
    pub(super) fn child(&mut self, position: usize, needed: bool) -> &mut Self {
        if !needed {
            return self;
        }
        while self.children.len() <= position {
            self.children.push(Self::default());
        }
        &mut self.children[position]
    }
}
