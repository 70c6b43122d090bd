//! The exact verdict on a row, depth first.
//!
//! The tables hold whole rows that are known to be lost, and forget some. So they save work and
//! change neither a verdict nor a line.
//!
//! This is not the engine's depth-first search, because its speed comes from repacking a row in
//! mid-search once it is short, and from being compiled for each instruction set.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::limits::check;
use super::node::Node;
use super::packed::{Long, Short};
use super::steps::StepSet;
use super::tables::{Tabled, Tables};
use crate::accordion::rules::card::Card;
use crate::accordion::rules::rule_set::{Relative, RuleSet, Standard, Variant};
use crate::accordion::rules::step::Step;
use crate::base::kernel::Kernel;
use crate::base::{Limits, Result, Size};
use crate::engine::bitset::Compiled;

/// Rows this short are searched faster than they are looked up.
const UNTABLED_PILES: usize = 6;

/// The rows that are visited between two pauses.
const VISITS_PER_PAUSE: u64 = 1 << 9;

/// Tables of lost rows, which need no value.
type Lost = Tables<()>;

thread_local! {
    /// For the searches that are too quick to pay for tables of their own. A lost row is lost in
    /// any deal, so these are never cleared.
    static THREAD_TABLES: RefCell<Lost> =
        RefCell::new(Lost::new(1 << 14, 0));
}

/// A winning line for a row of plain Accordion with at most [`Short::PILES`], or `None` if there is none.
pub(crate) fn win(cards: &[Card], kernel: Kernel) -> Option<Vec<Step>> {
    let node = Node::<Short, _>::new(cards, Standard);
    THREAD_TABLES.with_borrow_mut(|lost| WinSearch::run(node, kernel, lost, &mut |_, _| true))
}

/// Decides many rows of at most [`Short::PILES`], of any of the games.
pub(crate) struct ShortSearch {
    kernel: Kernel,
    /// A row that is lost in one game, or with one card to end on, may be won in another.
    lost: FxHashMap<Relative, Lost>,
}

impl ShortSearch {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, lost: FxHashMap::default() }
    }

    pub fn wins(&mut self, cards: &[Card], variant: Relative) -> bool {
        let lost = self.lost.entry(variant).or_insert_with(|| Lost::new(1 << 9, 0));
        let go_on: Pause = &mut |_, _| true;
        match variant.rules {
            RuleSet::Accordion => {
                WinSearch::run(Node::<Short, _>::new(cards, Standard), self.kernel, lost, go_on)
            }
            _ => WinSearch::run(Node::<Short, _>::new(cards, variant), self.kernel, lost, go_on),
        }
        .is_some()
    }
}

/// A winning line for any row, or `None` if there is none. Now and then the search tells `pause` how many
/// rows it has visited and how much memory it holds, and ends with the line that this finds, if any.
pub(crate) fn decide(
    node: Node<Long, impl Variant>,
    limits: &Limits,
    mut pause: impl FnMut(u64, Size) -> Result<Option<Vec<Step>>>,
) -> Result<Option<Vec<Step>>> {
    let mut lost = Lost::new(1 << 9, 1 << 6);
    let mut ended = Ok(None);
    let line = WinSearch::run(node, Kernel::selected()?, &mut lost, &mut |visited, lost| {
        ended = check(lost.size(), limits)
            .and_then(|()| lost.make_room(limits))
            .and_then(|()| pause(visited, lost.size()));
        matches!(ended, Ok(None))
    });
    Ok(ended?.or(line))
}

/// Is given the number of rows visited, and says whether to go on.
type Pause<'a> = &'a mut dyn FnMut(u64, &mut Lost) -> bool;

struct WinSearch<'a> {
    compiled: Compiled,
    lost: &'a mut Lost,
    /// Written as the search returns from a win, so last move first.
    line: Vec<Step>,
    visited: u64,
    pause: Pause<'a>,
}

impl<'a> WinSearch<'a> {
    /// A winning line; or `None` if there is none, or if a pause ended the search.
    fn run<P: Tabled>(
        node: Node<P, impl Variant>,
        kernel: Kernel,
        lost: &'a mut Lost,
        pause: Pause<'a>,
    ) -> Option<Vec<Step>> {
        let mut search =
            Self { compiled: Compiled::new(kernel), lost, line: Vec::new(), visited: 0, pause };
        let won = node.may_win() && search.enter(node)?;
        search.line.reverse();
        won.then_some(search.line)
    }

    /// `None` if a pause ended the search.
    #[inline(always)]
    fn enter<P: Tabled>(&mut self, node: Node<P, impl Variant>) -> Option<bool> {
        let open = node.open();
        match node.shortened() {
            Some(short) => self.wins(&short, open.shortened()),
            None => self.wins(&node, open),
        }
    }

    #[inline(always)]
    fn wins<P: Tabled>(&mut self, node: &Node<P, impl Variant>, open: StepSet<P>) -> Option<bool> {
        self.compiled.run(
            #[inline(always)]
            move || self.try_each(*node, open),
        )
    }

    #[inline(always)]
    fn try_each<P: Tabled>(
        &mut self,
        mut node: Node<P, impl Variant>,
        open: StepSet<P>,
    ) -> Option<bool> {
        // A row with one move is passed through faster than it is looked up.
        let remembered = node.piles > UNTABLED_PILES && open.has_several();
        if remembered {
            if P::table(self.lost).get(&node.row).is_some() {
                return Some(false);
            }
            self.visited += 1;
            if self.visited.is_multiple_of(VISITS_PER_PAUSE)
                && !(self.pause)(self.visited, self.lost)
            {
                return None;
            }
        }
        for step in open {
            for step in step.ways(node.variant.rules()) {
                if node.may_win_after(step) && self.enter(node.after(step))? {
                    self.line.push(step);
                    return Some(true);
                }
            }
            node.rule_out(step);
        }
        if remembered {
            P::table(self.lost).insert(node.row, ());
        }
        Some(node.is_won())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accordion::exact::testing::short_rows;
    use crate::accordion::{Dealer, Endgame, Row};
    use crate::plain::accordion::search as plain;

    /// Twice over, since the thread's tables keep what the first round learns.
    #[test]
    fn a_short_row_is_won_just_if_some_line_wins() {
        let rows = short_rows().chain(short_rows()).filter(|row| row.rules() == RuleSet::Accordion);
        for (row, kernel) in rows.zip(Kernel::available().into_iter().cycle()) {
            let line = win(row.cards(), kernel).map(|line| row.replay(&line, Row::is_won).unwrap());
            assert_eq!(line.is_some(), plain(&row).0 > 0, "{row}");
        }
    }

    /// The solver hands this search only the rows that playouts miss, few of which can be won.
    #[test]
    fn the_search_alone_agrees_with_the_count_of_wins() {
        let limits = Limits::default();
        for (index, &rules) in (0..700).zip(RuleSet::ALL.iter().cycle()) {
            let most = if rules == RuleSet::Relaxed { 15 } else { 20 };
            let row = Dealer::new()
                .rules(rules)
                .cards(1 + index as usize % most)
                .seeded(7, index)
                .unwrap();
            let wins = Endgame::of(&row, limits).unwrap().wins;
            let line = decide(Node::new(row.cards(), row.variant()), &limits, |_, _| Ok(None));
            let moves = line.unwrap().map(|line| row.replay(&line, Row::is_won).unwrap());
            assert_eq!(moves.is_some(), wins > 0, "{row}");
        }
    }
}
