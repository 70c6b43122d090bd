//! Finding the item of a given rank among more than fit in memory.
//!
//! After Floyd and Rivest: a sample brackets the answer, a pass counts what lies below the bracket
//! and samples what lies in it, and so on until the sample is all that is left. Chance decides only
//! how many passes that takes.

use super::pages::Pages;
use super::word::Word;
use crate::base::{Result, Tick};

/// A score and a number, which order in that way.
pub type Ranked<W> = [W; 2];

/// The most items that are taken whole, and about how many are sampled from more.
const WHOLE: usize = 16 << 10;
const SAMPLE: usize = 4 << 10;

/// The items from `low` to `high`, both included, and about how many they are.
#[derive(Clone, Copy)]
struct Bracket<W> {
    low: Ranked<W>,
    high: Ranked<W>,
    expected: usize,
}

/// How many items lie below a bracket and within it, with a sample of those within.
struct Counts<T> {
    below: usize,
    within: usize,
    sample: Vec<T>,
}

/// The item of `pages` that has `rank` others below it. They must all differ.
pub fn nth<W: Word>(pages: &Pages, rank: usize, tick: Tick) -> Result<Ranked<W>> {
    let count = pages.count::<Ranked<W>>();
    let mut sure = Bracket { low: [W::ZERO; 2], high: [W::MAX; 2], expected: count };
    let mut guess = sure;
    loop {
        let Counts { below, within, mut sample } = pass(pages, guess, count / WHOLE, tick)?;
        if rank < below {
            sure = Bracket { high: guess.low, ..sure };
            guess = sure;
        } else if rank >= below + within {
            sure = Bracket { low: guess.high, ..sure };
            guess = sure;
        } else if sample.len() == within {
            return Ok(*sample.select_nth_unstable(rank - below).1);
        } else {
            sure = Bracket { expected: within, ..guess };
            // The answer's place in the sample has a standard deviation of at most half the root.
            let (len, margin) = (sample.len(), 3 * sample.len().isqrt() / 2 + 1);
            let at = ((rank - below) as f64 / within as f64 * len as f64) as usize;
            let mut item = |at: usize| (at < len).then(|| *sample.select_nth_unstable(at).1);
            guess = Bracket {
                low: at.checked_sub(margin).and_then(&mut item).unwrap_or(sure.low),
                high: item(at + margin).unwrap_or(sure.high),
                expected: within.min(within / len.max(1) * 2 * margin),
            };
        }
    }
}

fn pass<W: Word>(
    pages: &Pages,
    bracket: Bracket<W>,
    threads: usize,
    tick: Tick,
) -> Result<Counts<Ranked<W>>> {
    let Bracket { low, high, expected } = bracket;
    let stride = if expected <= WHOLE { 1 } else { (expected / SAMPLE).next_power_of_two() };
    let empty = || Counts { below: 0, within: 0, sample: Vec::new() };
    let read = |pass: &mut Counts<_>, items: &[Ranked<W>]| {
        tick(0.0)?;
        let Counts { mut below, mut within, .. } = *pass;
        if (low, high) == ([W::ZERO; 2], [W::MAX; 2]) {
            let first = within.next_multiple_of(stride) - within;
            pass.sample.extend(items.iter().skip(first).step_by(stride));
            pass.within += items.len();
            return Ok(());
        }
        for item in items {
            let is_below = usize::from(precedes(item, &low));
            below += is_below;
            if is_below + usize::from(precedes(&high, item)) == 0 {
                pass.sample.extend((within & (stride - 1) == 0).then_some(*item));
                within += 1;
            }
        }
        (pass.below, pass.within) = (below, within);
        Ok(())
    };
    Ok(pages.fold(threads, empty, read, Ok)?.into_iter().fold(empty(), |mut all, part| {
        all.sample.extend(part.sample);
        Counts { below: all.below + part.below, within: all.within + part.within, ..all }
    }))
}

/// `a < b`, without the branches that would so often be mispredicted.
#[inline(always)]
pub fn precedes<W: Word>(a: &Ranked<W>, b: &Ranked<W>) -> bool {
    (a[0] < b[0]) | (a[0] == b[0]) & (a[1] < b[1])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::bitset::Pool;
    use crate::engine::search::sparse::pages::PageWriter;

    #[test]
    fn the_item_is_the_one_that_sorting_puts_there() {
        let scores: [fn(u64) -> u64; 4] = [
            |n| n.hash() % 5,
            |n| u64::MAX - n,
            // Samples, which take every so many, see only the lowest of these, or the highest.
            |n| u64::from(n % 4 != 0),
            |n| u64::from(n % 4 == 0),
        ];
        for (count, score) in [1, 1000, 300_000].into_iter().flat_map(|n| scores.map(|s| (n, s))) {
            let mut items: Vec<_> = (0..count).map(|n| [score(n), n]).collect();
            let writer = PageWriter::new(&Pool::new(1 << 26, Vec::new()));
            writer.put(&items).unwrap();
            let pages = writer.finish();
            items.sort_unstable();
            for rank in [0, items.len() / 7, items.len() / 2, items.len() - 1] {
                assert_eq!(nth::<u64>(&pages, rank, &|_| Ok(())).unwrap(), items[rank]);
            }
        }
    }
}
