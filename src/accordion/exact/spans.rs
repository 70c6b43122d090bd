//! Push Pin, solved outright.
//!
//! What happens between two cards that stay has no bearing on anything outside them. So it is enough to
//! know which *spans* can be cleared: two cards, and all between. The last move in a span takes one or two
//! cards, and these cut it into shorter spans that were cleared before.

use crate::accordion::rules::card::Card;
use crate::accordion::rules::row::DECK;
use crate::accordion::rules::step::Step;

/// The places that have a bit in `set`, rising.
fn places(set: u64) -> impl Iterator<Item = usize> {
    (0..DECK).filter(move |place| set >> place & 1 == 1)
}

pub(crate) struct Spans<'a> {
    cards: &'a [Card],
    /// By a span's first place, a bit for each place at which one that can be cleared ends.
    ends: [u64; DECK],
}

impl<'a> Spans<'a> {
    pub fn new(cards: &'a [Card]) -> Self {
        let mut ends = [0; DECK];
        for first in (0..cards.len() - 1).rev() {
            // Where one, two and three spans in a row can end.
            let (mut one, mut two, mut three) = (0, 0, 0);
            for end in first + 1..cards.len() {
                let is_last_move =
                    (two | three) >> end & 1 == 1 && cards[first].matches(cards[end]);
                if end == first + 1 || is_last_move {
                    (one, two) = (one | 1 << end, two | ends[end]);
                }
                if two >> end & 1 == 1 {
                    three |= ends[end];
                }
            }
            ends[first] = one;
        }
        Self { cards, ends }
    }

    fn can_clear(&self, first: usize, end: usize) -> bool {
        self.ends[first] >> end & 1 == 1
    }

    /// The two ends of each span that can be cleared.
    pub fn clearable(&self) -> impl Iterator<Item = [Card; 2]> {
        let from = move |(&first, &ends): (&Card, &u64)| {
            places(ends).map(move |end| [first, self.cards[end]])
        };
        self.cards.iter().zip(&self.ends).flat_map(from)
    }

    /// A winning line, if there is one.
    pub fn win(&self) -> Option<Vec<Step>> {
        let (line, left) = self.best();
        (left <= 2).then_some(line)
    }

    /// A line that leaves the fewest cards, and their number. Those are joined by spans, end to end.
    pub fn best(&self) -> (Vec<Step>, usize) {
        let last = self.cards.len() - 1;
        // From each place on: the fewest cards, and the second of them.
        let mut fewest = [(1, last); DECK];
        for first in (0..last).rev() {
            let ways = places(self.ends[first]).map(|end| (fewest[end].0 + 1, end));
            fewest[first] = ways.min().expect("neighbours are a span");
        }
        let (mut line, mut first) = (Vec::new(), 0);
        for kept in 0..fewest[0].0 - 1 {
            self.clear(first, fewest[first].1, kept, &mut line);
            first = fewest[first].1;
        }
        (line, fewest[0].0)
    }

    /// Adds the moves that clear a span whose first card has come to `place`.
    fn clear(&self, first: usize, end: usize, place: usize, line: &mut Vec<Step>) {
        if end == first + 1 {
            return;
        }
        let before_end =
            |from: usize| places(self.ends[from]).find(|&cut| self.can_clear(cut, end));
        let with_two = || {
            places(self.ends[first]).find_map(|cut| Some(vec![first, cut, before_end(cut)?, end]))
        };
        let cuts = before_end(first).map(|cut| vec![first, cut, end]).or_else(with_two);
        let cuts = cuts.expect("the span can be cleared");
        for (passed, span) in cuts.windows(2).enumerate() {
            self.clear(span[0], span[1], place + passed, line);
        }
        line.push(Step::new(place, cuts.len() == 4));
    }

    /// The number of winning sequences of moves, unless it is `u128::MAX` or more.
    pub fn wins(&self) -> Option<u128> {
        let (len, binomials) = (self.cards.len(), binomials());
        // By a span's places, and then by the number of moves: the ways to clear it.
        let mut ways = vec![vec![Vec::new(); len]; len];
        for first in (0..len - 1).rev() {
            // The same for two spans in a row that begin at `first`.
            let mut twice = vec![Vec::new(); len];
            ways[first][first + 1] = vec![1];
            for end in first + 2..len {
                let (mut two, mut three) = (Vec::new(), Vec::new());
                for cut in first + 1..end {
                    add_interleaved(&mut two, &ways[first][cut], &ways[cut][end], &binomials);
                    add_interleaved(&mut three, &twice[cut], &ways[cut][end], &binomials);
                }
                if self.can_clear(first, end) {
                    add_interleaved(&mut three, &two, &[1], &binomials);
                    ways[first][end] = [&[0], &three[..]].concat();
                }
                twice[end] = two;
            }
        }
        let wins = ways[0][len - 1]
            .iter()
            .fold(u128::from(len == 1), |sum, &ways| sum.saturating_add(ways));
        (wins < u128::MAX).then_some(wins)
    }
}

/// By a number of moves in each of two places, in how many orders they can be made.
fn binomials() -> Vec<[u128; DECK]> {
    let mut table = vec![[1; DECK]; DECK];
    for (a, b) in (1..DECK).flat_map(|a| (1..DECK).map(move |b| (a, b))) {
        table[a][b] = table[a - 1][b] + table[a][b - 1];
    }
    table
}

/// Adds the ways to do both of two things that lie apart. All three go by the number of moves. A number
/// that reaches `u128::MAX` stays there, unless it comes to nothing.
fn add_interleaved(sum: &mut Vec<u128>, left: &[u128], right: &[u128], binomials: &[[u128; DECK]]) {
    for (a, &one) in left.iter().enumerate().filter(|(_, ways)| **ways > 0) {
        for (b, &other) in right.iter().enumerate().filter(|(_, ways)| **ways > 0) {
            sum.resize(sum.len().max(a + b + 1), 0);
            sum[a + b] = one
                .saturating_mul(other)
                .saturating_mul(binomials[a][b])
                .saturating_add(sum[a + b]);
        }
    }
}
