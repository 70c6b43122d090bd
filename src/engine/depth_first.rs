//! Depth-first search with a transposition table, for games that are soon over.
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

    /// The value of a state at which the game is over.
    fn leaf(&self, state: Self::State) -> Option<Self::Value>;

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

    /// The value of `state`. `None` if it overflows, or takes expanding more than `budget` states; the
    /// table keeps what was finished by then.
    pub fn value(&mut self, state: F::State, budget: usize) -> Option<F::Value> {
        let Self { fold, table, expanded, line, longest } = self;
        line.clear();
        let most = expanded.saturating_add(budget);
        Descent { fold, table, expanded, most, line, longest }.value(state)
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
    fn value(&mut self, state: F::State) -> Option<F::Value> {
        let (fold, depth) = (self.fold, self.line.len());
        if depth > self.longest.len() {
            self.longest.clone_from(self.line);
        }
        if let Some(value) = fold.leaf(state).or_else(|| self.table.recall(state)) {
            return Some(value);
        }
        if *self.expanded == self.most {
            return None;
        }
        *self.expanded += 1;
        let (mut sum, mut steps) = (F::Value::default(), 0);
        for (step, next) in fold.steps(state) {
            self.line.truncate(depth);
            self.line.push(step);
            (sum, steps) = (fold.add(sum, step, self.value(next)?)?, steps + 1);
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

    /// Takes one or two from a number until none is left, and counts the ways up to a cap.
    struct Stairs(u8);

    impl Fold for Stairs {
        type State = u8;
        type Step = u8;
        type Value = u8;

        fn leaf(&self, left: u8) -> Option<u8> {
            (left == 0).then_some(1)
        }

        fn steps(&self, left: u8) -> impl Iterator<Item = (u8, u8)> {
            (1..=left.min(2)).rev().map(move |step| (step, left - step))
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
        let mut search = DepthFirst::new(Stairs(u8::MAX), FxHashMap::default());
        assert_eq!((search.value(10, 10), search.expanded), (Some(89), 10));
        assert_eq!([search.value(12, 1), search.value(12, 2)], [None, Some(233)]);
        assert_eq!(search.value(13, 100), None);
    }

    #[test]
    fn a_final_value_ends_the_search_at_its_line() {
        let mut search = DepthFirst::new(Stairs(1), FxHashMap::default());
        assert_eq!((search.value(5, 100), search.expanded), (Some(1), 3));
        assert_eq!([&search.line, &search.longest], [&[2, 2, 1]; 2]);
    }
}
