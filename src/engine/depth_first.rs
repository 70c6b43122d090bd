//! Depth-first search with a transposition table, for games that are over after a known number of steps.
//!
//! The search works out a value for a state from the values of its successors. A [`Fold`] says what
//! that value is: whether the state wins, in how many ways, or with what chance.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A game, and the value that is sought for its states.
pub trait Fold {
    type State: Copy;
    type Step: Copy;
    /// Its default is the value of a state that has no step.
    type Value: Copy + Default;

    /// Whether the search keeps its [`line`](DepthFirst::line) and the [`longest`](DepthFirst::longest).
    const KEEPS_LINES: bool = false;

    /// The value of a state after the last step.
    fn leaf(&self, state: Self::State) -> Self::Value;

    /// Whether the game ends at a state that might have more steps, so that it is a [leaf](Self::leaf) too.
    fn is_end(&self, _state: Self::State) -> bool {
        false
    }

    /// Each step, with where it leads.
    fn steps(&self, state: Self::State) -> impl Iterator<Item = (Self::Step, Self::State)>;

    /// Takes the `value` after one more step into `sum`. `None` if that overflows.
    fn add(&self, sum: Self::Value, step: Self::Step, value: Self::Value) -> Option<Self::Value>;

    /// Whether no further step can change `sum`.
    fn is_final(&self, _sum: Self::Value) -> bool {
        false
    }

    /// The value of a state whose `steps` have come to `sum`.
    fn finish(&self, sum: Self::Value, _steps: usize) -> Self::Value {
        sum
    }
}

/// The values of states that have been searched. It may forget any of them.
pub trait TranspositionTable<S, V> {
    fn recall(&self, state: S) -> Option<V>;
    fn record(&mut self, state: S, value: V);
}

impl<S: Hash + Eq, V: Copy> TranspositionTable<S, V> for FxHashMap<S, V> {
    #[inline]
    fn recall(&self, state: S) -> Option<V> {
        self.get(&state).copied()
    }

    #[inline]
    fn record(&mut self, state: S, value: V) {
        self.insert(state, value);
    }
}

/// A search, which keeps its table from one state that it is asked about to the next.
pub struct DepthFirst<F: Fold, T> {
    fold: F,
    pub table: T,
    /// How many states it has expanded in all.
    pub expanded: usize,
    /// The steps to where it last stopped, if a [final](Fold::is_final) value or the budget stopped it.
    pub line: Vec<F::Step>,
    /// The first of the longest lines that it has tried.
    pub longest: Vec<F::Step>,
}

impl<F: Fold, T: TranspositionTable<F::State, F::Value>> DepthFirst<F, T> {
    pub fn new(fold: F, table: T) -> Self {
        Self { fold, table, expanded: 0, line: Vec::new(), longest: Vec::new() }
    }

    /// The value of `state`, which has so many `steps` to go. `None` if it overflows, or takes expanding more than `budget` states; the
    /// table keeps what was finished by then.
    pub fn value(&mut self, state: F::State, steps: u32, budget: usize) -> Option<F::Value> {
        let Self { fold, table, expanded, line, longest } = self;
        line.clear();
        let most = expanded.saturating_add(budget);
        Descent { fold, table, expanded, most, line, longest }.value(state, steps)
    }
}

/// The parts of a search, borrowed apart so that its steps can be listed while the rest changes.
struct Descent<'a, F: Fold, T> {
    fold: &'a F,
    table: &'a mut T,
    expanded: &'a mut usize,
    most: usize,
    line: &'a mut Vec<F::Step>,
    longest: &'a mut Vec<F::Step>,
}

impl<F: Fold, T: TranspositionTable<F::State, F::Value>> Descent<'_, F, T> {
    /// Most states are leaves or are known, and need no call.
    #[inline(always)]
    fn value(&mut self, state: F::State, left: u32) -> Option<F::Value> {
        if F::KEEPS_LINES && self.line.len() > self.longest.len() {
            self.longest.clone_from(self.line);
        }
        match left == 0 || self.fold.is_end(state) {
            true => Some(self.fold.leaf(state)),
            false => self.table.recall(state).or_else(|| self.expand(state, left)),
        }
    }

    fn expand(&mut self, state: F::State, left: u32) -> Option<F::Value> {
        let (fold, depth) = (self.fold, self.line.len());
        if *self.expanded == self.most {
            return None;
        }
        *self.expanded += 1;
        let (mut sum, mut steps) = (F::Value::default(), 0);
        for (step, next) in fold.steps(state) {
            if F::KEEPS_LINES {
                self.line.truncate(depth);
                self.line.push(step);
            }
            (sum, steps) = (fold.add(sum, step, self.value(next, left - 1)?)?, steps + 1);
            if fold.is_final(sum) {
                break;
            }
        }
        let value = fold.finish(sum, steps);
        self.table.record(state, value);
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sets one more of six bits at each step, and counts the orders in which to do so, up to a cap.
    struct Orders(u8);

    impl Fold for Orders {
        type State = u8;
        type Step = u8;
        type Value = u8;
        const KEEPS_LINES: bool = true;

        fn leaf(&self, _: u8) -> u8 {
            1
        }

        fn steps(&self, set: u8) -> impl Iterator<Item = (u8, u8)> {
            (0..6).filter(move |bit| set >> bit & 1 == 0).map(move |bit| (bit, set | 1 << bit))
        }

        fn add(&self, sum: u8, _: u8, ways: u8) -> Option<u8> {
            sum.checked_add(ways)
        }

        fn is_final(&self, sum: u8) -> bool {
            sum >= self.0
        }
    }

    #[test]
    fn each_state_is_expanded_once_within_the_budget_and_no_value_wraps() {
        let mut search = DepthFirst::new(Orders(u8::MAX), FxHashMap::default());
        assert_eq!((search.value(0b11, 4, 15), search.expanded), (Some(24), 15));
        assert_eq!([search.value(0b1, 5, 3), search.value(0b1, 5, 16)], [None, Some(120)]);
        assert_eq!(search.value(0, 6, 100), None);
    }

    #[test]
    fn a_final_value_ends_the_search_at_its_line() {
        let mut search = DepthFirst::new(Orders(1), FxHashMap::default());
        assert_eq!((search.value(0b1101, 3, 100), search.expanded), (Some(1), 3));
        assert_eq!([&search.line, &search.longest], [&[1, 4, 5]; 2]);
    }
}
