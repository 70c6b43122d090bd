//! Questions about many positions at once, on all threads.

use std::io::{self, Write};

use rayon::prelude::*;

use super::inquiry::USUAL_TIME;
use super::questions::Solver;
use super::target::{Target, Targets};
use crate::base::{Count, Error, Limit, Limits, Result, Size, decided};
use crate::peg::{Board, Goal, Obstacle, Position};

/// So many positions are a thread's piece of work.
const PIECE: usize = 16_384;

/// About how many jumps a position of a game has.
const USUAL_JUMPS: usize = 8;

impl Solver {
    /// What [`verdicts`](Self::verdicts) gives for a position that no search has settled within the limits.
    pub const UNDECIDED: i8 = -1;
    /// What [`winning_jumps`](Self::winning_jumps) gives for a jump that can't be made.
    pub const ILLEGAL: i8 = -2;

    /// Whether each of `positions` is [solvable](Self::solvable). It fails if any is undecided.
    pub fn solvable_each(&self, positions: &[impl Copy + Into<u128> + Sync]) -> Result<Vec<bool>> {
        let mut verdicts = vec![0; positions.len()];
        self.in_pieces(positions, &mut verdicts, 1, |solver, positions, verdicts| {
            solver.fill(positions, verdicts, |position| solver.solvable(position).map(Some))
        })?;
        Ok(verdicts.into_iter().map(|verdict| verdict == 1).collect())
    }

    /// Sets each of `verdicts` to 1 if that position can be won, to 0 if it is lost, or to
    /// [`UNDECIDED`](Self::UNDECIDED). The `positions` may be given as their numbers.
    ///
    /// Where the lookups justify it, the table of all verdicts is made first. Each then takes a few nanoseconds.
    ///
    /// ```
    /// let puzzle: lastpeg::peg::Puzzle = "triangle15".parse()?;
    /// let mut verdicts = [0; 2];
    /// lastpeg::Solver::from(puzzle.clone()).verdicts(&[puzzle.start().number(), 0], &mut verdicts)?;
    /// assert_eq!(verdicts, [1, 0]);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If there are not as many `verdicts` as `positions`.
    pub fn verdicts(
        &self,
        positions: &[impl Copy + Into<u128> + Sync],
        verdicts: &mut [i8],
    ) -> Result<()> {
        assert_eq!(verdicts.len(), positions.len(), "each position has one verdict");
        self.in_pieces(positions, verdicts, 1, Self::fill_verdicts)
    }

    /// Fills a row of `marks` for each position, with a column for each of [`Board::jumps`]: the
    /// [verdict](Self::verdicts) after that jump, or [`ILLEGAL`](Self::ILLEGAL).
    ///
    /// # Panics
    ///
    /// If `marks` has another length than that.
    pub fn winning_jumps(
        &self,
        positions: &[impl Copy + Into<u128> + Sync],
        marks: &mut [i8],
    ) -> Result<()> {
        // The successors of so many positions, and their rows, stay in the processor's cache.
        const ROWS: usize = 512;
        let (jumps, legal) = (self.puzzle().board().jumps(), self.targets.legal());
        assert_eq!(marks.len(), positions.len() * jumps.len(), "each jump has one mark");
        self.in_pieces(positions, marks, USUAL_JUMPS, |solver, positions, marks| {
            let (mut places, mut after, mut verdicts) = (Vec::new(), Vec::new(), Vec::new());
            for (positions, marks) in
                positions.chunks(ROWS).zip(marks.chunks_mut(ROWS * jumps.len()))
            {
                places.clear();
                after.clear();
                for (row, &number) in positions.iter().enumerate() {
                    for jump in legal.at(Position(number.into())) {
                        places.push(row * jumps.len() + jump);
                        after.push(number.into() ^ jumps[jump].holes());
                    }
                }
                verdicts.resize(after.len(), 0);
                solver.fill_verdicts(&after, &mut verdicts)?;
                marks.fill(Self::ILLEGAL);
                places.iter().zip(&verdicts).for_each(|(&place, &verdict)| marks[place] = verdict);
            }
            Ok(())
        })
    }

    /// Has `fill` answer `positions` a piece at a time. Each has an equal share of `out`, and takes about so many
    /// `lookups`.
    fn in_pieces<P: Copy + Into<u128> + Sync>(
        &self,
        positions: &[P],
        out: &mut [i8],
        lookups: usize,
        fill: impl Fn(&Self, &[P], &mut [i8]) -> Result<()> + Sync,
    ) -> Result<()> {
        let (board, target) = (self.puzzle().board(), &self.targets.own);
        positions.par_chunks(PIECE).try_for_each(|piece| check(board, piece))?;
        if out.is_empty() {
            return Ok(());
        }
        let (lookups, inquiry) = ((lookups * positions.len()) as u64, self.inquiry());
        target.catalog.backward.expect(lookups, &inquiry.search_limits())?;
        target.expect_lookups(lookups, || inquiry.search_limits())?;
        drop(inquiry);

        // Searches differ in length, so they are shared out finely.
        let least = if target.catalog.backward.open().is_some() { 1024 } else { 1 };
        let piece = (positions.len() / (16 * rayon::current_num_threads())).clamp(least, PIECE);
        let (solver, each) = (self.clone().on_each_thread(), out.len() / positions.len());
        let pieces = positions.par_chunks(piece).zip(out.par_chunks_mut(piece * each));
        pieces.try_for_each(|(positions, out)| fill(&solver, positions, out))
    }

    fn fill_verdicts(&self, numbers: &[impl Copy + Into<u128>], verdicts: &mut [i8]) -> Result<()> {
        self.fill(numbers, verdicts, |position| decided(self.solvable(position)))
    }

    /// Has `search` decide one position after another, until the questions have earned a table.
    fn fill(
        &self,
        numbers: &[impl Copy + Into<u128>],
        verdicts: &mut [i8],
        search: impl Fn(Position) -> Result<Option<bool>>,
    ) -> Result<()> {
        for (at, &number) in numbers.iter().enumerate() {
            Limits::new(&*self.reporter).check()?;
            if self.targets.own.look_up(&numbers[at..], &mut verdicts[at..])? {
                break;
            }
            verdicts[at] = search(Position(number.into()))?.map_or(Self::UNDECIDED, i8::from);
        }
        Ok(())
    }

    /// The verdict of each position toward `target`, if its table is open or has been earned by such calls.
    fn at_hand(
        &self,
        target: &Target,
        numbers: &[impl Copy + Into<u128>],
    ) -> Result<Option<Vec<i8>>> {
        let (inquiry, mut verdicts) = (self.inquiry(), vec![0; numbers.len()]);
        target.expect_lookups(numbers.len() as u64, || inquiry.search_limits())?;
        Ok(target.look_up(numbers, &mut verdicts)?.then_some(verdicts))
    }

    /// For each of `positions`, if that takes only lookups: whether it wins, whether it can end with one peg
    /// anywhere, and `with_reachable` whether the start leads to it. Each is 1 or 0.
    pub(crate) fn look_up(
        &self,
        positions: &[Position],
        with_reachable: bool,
    ) -> Result<[Option<Vec<i8>>; 3]> {
        let (Targets { own, .. }, board) = (&*self.targets, self.puzzle().board());
        let Some(wins) = self.at_hand(own, positions)? else { return Ok(Default::default()) };
        let anywhere = match self.puzzle().goal() {
            Goal::Any => Some(wins.clone()),
            goal if goal.is_one_peg() && !wins.contains(&0) => Some(wins.clone()),
            _ => self.at_hand(self.targets.anywhere(), positions)?,
        };
        let reachable = (with_reachable && self.puzzle().start() != board.full()).then(|| {
            let exchanged: Vec<_> = positions.iter().map(|&it| board.complement(it)).collect();
            self.at_hand(self.targets.mirrored(), &exchanged)
        });
        Ok([Some(wins), anywhere, reachable.transpose()?.flatten()])
    }

    /// The [obstacle](Self::obstacle) of one of many positions.
    #[inline]
    pub(crate) fn obstacle_among_many(&self, position: Position) -> Option<Obstacle> {
        let has_jump = self.targets.legal().words(position).any(|(_, jumps)| jumps != 0);
        self.targets.own.obstacles.given(position, has_jump)
    }

    /// The [count](Self::count) of each of `positions`.
    pub fn count_each(&self, positions: &[Position]) -> Result<Vec<Count>> {
        let (solver, limits) = (self.clone().on_each_thread(), Limits::new(&*self.reporter));
        positions
            .par_iter()
            .map(|&position| limits.check().and_then(|()| solver.count(position)))
            .collect()
    }

    /// The size of what [`write_bitset`](Self::write_bitset) writes. It fails for a board that can have no table.
    pub fn bitset_size(&self) -> Result<Size> {
        self.puzzle().goal().check_is_whole("a bitset of all verdicts")?;
        let holes = self.puzzle().board().holes().len();
        if holes > Board::MAX_TABLE_HOLES {
            let message = format!(
                "the bitset of {holes} holes would take 2^{} bytes, which no disk holds",
                holes - 3
            );
            return Err(Error::undecided(Limit::Disk, message));
        }
        Ok(Size(1 << holes.saturating_sub(3)))
    }

    /// Writes the verdict of every position of the board: bit `p & 7` of byte `p >> 3` is 1 if the position with
    /// the number `p` can be won. The outer error is the solver's, and the inner one that of `out`.
    pub fn write_bitset(&self, out: &mut dyn Write) -> Result<io::Result<()>> {
        let (catalog, inquiry) = (&self.targets.own.catalog, self.inquiry());
        let limits = self.bitset_size().map(|_| inquiry.limits())?;
        let backward = catalog.backward.get(inquiry.patience(USUAL_TIME), limits)?;
        let backward = backward.ok_or_else(|| catalog.backward.not_built(limits))?;
        if limits.given_memory().is_some() {
            limits.fit("the table of verdicts", backward.verdict_layout()?.size())?;
        }
        let verdicts = catalog.verdicts.get(backward, limits.memory().0 / 2, limits)?;
        verdicts.write_bitset(self.puzzle().board().holes().len() as u32, out, limits)
    }
}

/// Fails unless all `numbers` are positions of `board`.
fn check(board: &Board, numbers: &[impl Copy + Into<u128>]) -> Result<()> {
    if board.position(numbers.iter().fold(0, |all, &number| all | number.into())).is_ok() {
        return Ok(());
    }
    numbers.iter().try_for_each(|&number| board.position(number.into()).map(drop))
}
