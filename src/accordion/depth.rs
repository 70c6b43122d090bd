//! The exact verdict on a row, depth first.
//!
//! The tables hold whole rows that are known to be lost, and forget some. So they save work and
//! change neither a verdict nor a line.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Break, Continue};

use super::card::Card;
use super::limits::{Budget, Limit};
use super::lost::Lost;
use super::node::Node;
use super::packed::{Long, Short};
use super::row::Step;
use crate::{Result, Size};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Won(Vec<Step>),
    Lost,
    Stopped(Limit),
}

/// Rows this short are searched faster than they are looked up.
const FORGOTTEN_PILES: usize = 6;

/// The long rows that are visited between two pauses.
const STRETCH: u64 = 1 << 8;

thread_local! {
    /// A lost row is lost in any deal, so this is never cleared.
    static SHORT_ROWS: RefCell<Lost<Short>> = RefCell::new(Lost::new(1 << 15));
}

/// A winning line for a row of at most [`Short::PILES`], or `None` if there is none.
pub(super) fn win(cards: &[Card]) -> Option<Vec<Step>> {
    let (node, mut line) = (Node::new(cards), Vec::new());
    let won = node.floor() == 1 && SHORT_ROWS.with_borrow_mut(|lost| wins(node, lost, &mut line));
    line.reverse();
    won.then_some(line)
}

/// Is told now and then how many rows a search has visited and how much memory it holds. An outcome
/// that it gives ends the search.
type Pause<'a> = &'a mut dyn FnMut(u64, Size) -> Result<Option<Outcome>>;

/// Decides any row.
pub(super) fn decide(cards: &[Card], budget: &Budget, pause: Pause) -> Result<Outcome> {
    let mut search =
        Search { lost: Lost::new(1 << 6), line: Vec::new(), visited: 0, budget, pause };
    match search.wins(Node::new(cards)) {
        Continue(true) => Ok(Outcome::Won(search.line.into_iter().rev().collect())),
        Continue(false) => Ok(Outcome::Lost),
        Break(outcome) => outcome,
    }
}

/// Writes the line as it returns from a win, so last move first.
fn wins(mut node: Node<Short>, lost: &mut Lost<Short>, line: &mut Vec<Step>) -> bool {
    let open = node.open();
    let remembered = node.piles > FORGOTTEN_PILES && open.has_several();
    if remembered && lost.contains(&node.row) {
        return false;
    }
    for step in open {
        let next = node.after(step);
        if next.floor() == 1 && wins(next, lost, line) {
            line.push(step);
            return true;
        }
        node.rule_out(step);
    }
    if remembered {
        lost.insert(node.row);
    }
    node.piles == 1
}

struct Search<'a> {
    lost: Lost<Long>,
    line: Vec<Step>,
    visited: u64,
    budget: &'a Budget<'a>,
    pause: Pause<'a>,
}

impl Search<'_> {
    fn wins(&mut self, mut node: Node<Long>) -> ControlFlow<Result<Outcome>, bool> {
        let open = node.open();
        // A row with one move is passed through faster than it is looked up.
        let remembered = open.has_several();
        if remembered && self.lost.contains(&node.row) {
            return Continue(false);
        }
        self.visited += 1;
        if self.visited.is_multiple_of(STRETCH)
            && let Some(outcome) = self.pause().transpose()
        {
            return Break(outcome);
        }
        for step in open {
            let next = node.after(step);
            let won = next.floor() == 1
                && match next.shortened() {
                    Some(next) => {
                        SHORT_ROWS.with_borrow_mut(|lost| wins(next, lost, &mut self.line))
                    }
                    None => self.wins(next)?,
                };
            if won {
                self.line.push(step);
                return Continue(true);
            }
            node.rule_out(step);
        }
        if remembered {
            self.lost.insert(node.row);
        }
        Continue(node.piles == 1)
    }

    #[cold]
    fn pause(&mut self) -> Result<Option<Outcome>> {
        if self.budget.is_out_of_time()? {
            return Ok(Some(Outcome::Stopped(Limit::Time)));
        }
        while self.lost.is_crowded() {
            let needed = Size(3 * self.lost.size().0);
            if !(self.budget.has_room_for(needed) && self.lost.double()) {
                return Ok(Some(Outcome::Stopped(Limit::Memory)));
            }
        }
        (self.pause)(self.visited, self.lost.size())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Silent;
    use crate::accordion::{Endgame, Row};

    /// The solver hands this search only the rows that playouts miss, few of which can be won.
    #[test]
    fn the_search_alone_agrees_with_the_count_of_wins() {
        let budget = Budget::new(None, None, &Silent);
        for index in 0..200 {
            let row = Row::seeded(7, index).first(1 + index as usize % 20).unwrap();
            let wins = Endgame::search(&row, None, &Silent).unwrap().wins;
            match decide(row.cards(), &budget, &mut |_, _| Ok(None)).unwrap() {
                Outcome::Won(line) => assert!(row.replay(&line, 1).is_ok() && wins > 0, "{row}"),
                outcome => assert_eq!((outcome, wins), (Outcome::Lost, 0), "{row}"),
            }
        }
    }
}
