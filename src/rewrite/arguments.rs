//! What stands for `arguments` in an inline loop.
//!
//! | The read | In the loop | What a jump sets |
//! |---|---|---|
//! | `arguments.length` | `_length`, a copy of `_count` | `_count = 2` |
//! | `arguments[1]` | `_argument2`, a copy of `_x2` | `_x2 = …` |
//! | `arguments[i]` | `(_list \|\| arguments)[i]` | `_list = (function () { return arguments; })(…)` |

use swc_ecma_ast::*;

use super::{build::*, rounds::Rounds};
use crate::analysis::{ArgumentRead, Arguments};

impl Rounds<'_> {
    pub fn stand_in_for(&self, picked: ArgumentRead) -> Expr {
        match picked {
            ArgumentRead::Length => read(&self.name("_length")),
            ArgumentRead::At(position) => read(&self.numbered("_argument", position)),
            ArgumentRead::Object => {
                binary(read(&self.name("_list")), op!("||"), plain("arguments").into())
            }
        }
    }

    /// What a round binds, since a jump fills the carriers while it still reads the arguments.
    pub fn copies_of_arguments(&self) -> Vec<VarDeclarator> {
        let copy = |&picked: &ArgumentRead| match picked {
            ArgumentRead::At(at) => {
                let carrier =
                    self.slots.get(at).map_or(self.numbered("_x", at), |slot| slot.carrier.clone());
                variable(&self.numbered("_argument", at), read(&carrier))
            }
            ArgumentRead::Length | ArgumentRead::Object => {
                variable(&self.name("_length"), read(&self.name("_count")))
            }
        };
        self.picked_arguments().iter().map(copy).collect()
    }

    /// Fills for the first round the carriers that no parameter fills.
    pub fn first_arguments(&self) -> Vec<VarDeclarator> {
        let all = || Expr::from(plain("arguments"));
        let fill = |&picked: &ArgumentRead| match picked {
            ArgumentRead::At(at) if at < self.slots.len() => None,
            ArgumentRead::At(at) => {
                Some(variable(&self.numbered("_x", at), element_if_any(all(), at)))
            }
            ArgumentRead::Length | ArgumentRead::Object => {
                Some(variable(&self.name("_count"), property(all(), "length")))
            }
        };
        self.picked_arguments().iter().filter_map(fill).collect()
    }

    fn picked_arguments(&self) -> &[ArgumentRead] {
        if let Arguments::Picked(reads) = &self.plan.carried.arguments { reads } else { &[] }
    }
}

/// `list.length > 1 ? list[1] : void 0`. A read past the end is slow, and sees `Object.prototype`.
pub fn element_if_any(list: Expr, position: usize) -> Expr {
    let is_there = binary(property(list.clone(), "length"), op!(">"), number(position));
    conditional(is_there, index(list, number(position)), undefined())
}
