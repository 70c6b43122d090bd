//! The fewest moves to a partial goal.
//!
//! Any solution gives an upper bound, and each number of moves below that is then ruled out in turn. A goal with
//! few free holes is a list of positions, and those with equally many pegs are met from both ends. Any other is
//! sought forwards, by the search that lists a certificate's members.

use rustc_hash::FxHashMap;

use super::beam::{Claim, Fewest, Grounds};
use super::fewest::{Beam, Ground, Meeting, Regions, ShortSolution, Shortest};
use super::inquiry::Inquiry;
use super::method::Effort;
use crate::base::kernel::Kernel;
use crate::base::{Error, Limits, Result, Room, Size, decided};
use crate::engine::pagoda::Aim;
use crate::peg::{Jump, Move, Position};
use crate::store::lookup::Decision;

impl Inquiry<'_> {
    /// Any solution, with the bound that Merson's regions give.
    pub(super) fn first_to_partial(&self, start: Position) -> Result<Option<ShortSolution>> {
        let Decision::Won(line) = self.decide(&self.targets.own, start, true, Effort::FULL)? else {
            return Ok(None);
        };
        let (moves, fullest) =
            (self.to_first_goal(start, &line.unwrap_or_default()), self.fullest());
        let bound = Regions::new(self.board(), start, &[fullest]).bound(start, &[fullest]);
        Ok(Some(ShortSolution { lower_bound: moves.len().min(bound.max(1) as usize), moves }))
    }

    /// A beam shortens the way to where the first solution ends, and the proof gets about as much work.
    pub(super) fn short_to_partial(
        &self,
        start: Position,
        width: u64,
    ) -> Result<Option<ShortSolution>> {
        let Some(mut short) = self.first_to_partial(start)? else { return Ok(None) };
        let line = Move::joined(&short.moves);
        let end = [line.iter().fold(start, |at, jump| Position(at.0 ^ jump.holes()))];
        let (work, limits) = (width.saturating_mul(16 * u64::from(start.pegs())), self.limits());
        decided(self.shorten(start, &mut short, work, limits))?;
        if !short.is_optimal() {
            let mut beam = Beam::new(self.board(), start, &end, width, limits)?;
            beam.offer(line)?;
            decided(beam.search(limits))?;
            short.moves = self.to_first_goal(start, &beam.best().unwrap_or_default());
        }
        Ok(Some(short))
    }

    /// Raises the bound of `short` until that is optimal, or until a round would take more than `work`.
    pub(super) fn shorten(
        &self,
        start: Position,
        short: &mut ShortSolution,
        work: u64,
        limits: &Limits,
    ) -> Result<()> {
        let (target, searcher, pool) = (&self.targets.own, self.targets.searcher()?, self.pool());
        let mut listed = target.obstacles.all_goals_of(start).filter(|_| !self.is_wide());
        let goals = listed.as_mut().map_or(&mut [][..], |goals| goals);
        goals.sort_by_key(|goal| !goal.pegs());
        let (board, kernel) = (self.board(), Kernel::selected()?);
        let grounds: Vec<_> = (goals.chunk_by(|a, b| a.pegs() == b.pegs()))
            .filter(|goals| !short.is_optimal() && (1..start.pegs()).contains(&goals[0].pegs()))
            .map(|goals| Ground::new(board, start, goals, kernel, &pool))
            .collect();
        let mut meetings = Vec::from_iter(grounds.iter().map(|it| Meeting::new(it, searcher)));
        while !short.is_optimal() {
            let moves = short.lower_bound as u32;
            let found = match listed {
                Some(_) => (meetings.iter_mut())
                    .map(|meeting| meeting.first_within(moves + 1, work, limits))
                    .find_map(Result::transpose)
                    .transpose()?,
                None => self.forwards_within(start, moves, work, limits)?,
            };
            match found {
                Some(found) => {
                    let line = Move::joined(&found.moves);
                    short.moves = self.to_first_goal(start, &line);
                }
                None if meetings.iter().any(|meeting| meeting.may_take(moves)) => break,
                None => short.lower_bound += 1,
            }
        }
        Ok(())
    }

    /// A solution in so many `moves`, where none has fewer.
    fn forwards_within(
        &self,
        start: Position,
        moves: u32,
        work: u64,
        limits: &Limits,
    ) -> Result<Option<Shortest>> {
        let (puzzle, searcher) = (self.puzzle(), self.targets.searcher()?);
        let (claim, fewest) =
            self.claim_of_fewest(start, puzzle.goal().required(), moves as usize + 1)?;
        let room = &mut Room::of(work.saturating_mul(64));
        let reached = claim.closure(&searcher.rules, (Some(fewest), true), room, limits)?;
        let goals = reached.members.iter().copied().filter(|&at| puzzle.goal().is_met_by(at));
        let Some(goal) = goals.max_by_key(|goal| (goal.pegs(), *goal)) else { return Ok(None) };
        limits.fit("the positions of the search", Size(80 * reached.members.len() as u64))?;
        let mut bounds = FxHashMap::default();
        for (member, &left) in reached.members.iter().zip(&reached.bounds) {
            bounds.entry(member).and_modify(|most| *most = left.max(*most)).or_insert(left);
        }
        let least = |at: Position| {
            let mut images = reached.symmetries.iter().map(|turn| turn.position(at)).chain([at]);
            Ok(images.find_map(|image| bounds.get(&image)).map(|&left| moves + 1 - u32::from(left)))
        };
        Shortest::trace(puzzle.board(), start, &[goal], moves, &least, limits).map(Some)
    }

    /// That `goal`, which is one of the puzzle's, takes so many `moves` from `start`.
    pub(super) fn claim_of_fewest(
        &self,
        start: Position,
        goal: Position,
        moves: usize,
    ) -> Result<(Claim<'_>, Fewest)> {
        let (puzzle, searcher) = (self.puzzle(), self.targets.searcher()?);
        let (rules, free) = (&searcher.rules, puzzle.goal().free());
        let regions =
            Regions::new(puzzle.board(), start, &[Position(goal.0 | free.0)]).sets().collect();
        let aim = Aim { pegs: rules.word(goal), free: rules.word(free) };
        let ground = Grounds::Search(Some(searcher.learner(aim).into()));
        let claim =
            Claim { from: vec![rules.word(start)], to: vec![aim.pegs], free: aim.free, ground };
        let moves = u8::try_from(moves).map_err(Error::internal)?;
        Ok((claim, Fewest { moves, regions }))
    }

    /// The goal with a peg in each free hole.
    fn fullest(&self) -> Position {
        let goal = self.goal();
        Position(goal.required().0 | goal.free().0)
    }

    /// The moves of `line`, up to where it first meets the goal.
    fn to_first_goal(&self, mut at: Position, line: &[Jump]) -> Vec<Move> {
        let puzzle = self.puzzle();
        let is_open = |jump: &&Jump| {
            let after = Position(at.0 ^ jump.holes());
            !puzzle.goal().is_met_by(std::mem::replace(&mut at, after))
        };
        let line = line.iter().take_while(is_open).map(|&jump| puzzle.board().respelt(jump));
        Move::group(&Vec::from_iter(line))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::base::{Count, Limits};
    use crate::explore::Explore;
    use crate::peg::{Goal, Jump, Position, Puzzle, testing};
    use crate::plain::peg::Plain;
    use crate::solver::beam::{Prover, WinningSet};
    use crate::solver::{Method, Solver};
    use crate::store::lookup::Decision;
    use crate::store::{Cache, Store};

    fn is_solution(goal: Goal, from: Position, line: &[Jump]) -> bool {
        let open = |at: Position, &jump: &Jump| at.after(jump).filter(|_| !goal.is_met_by(at));
        line.iter().try_fold(from, open).is_some_and(|end| goal.is_met_by(end))
    }

    /// Random puzzles, and some whose starts and goals share symmetries.
    fn puzzles() -> impl Iterator<Item = (Puzzle, Vec<Position>)> {
        let symmetric = testing::symmetric_puzzles().into_iter().map(|puzzle| {
            let (board, start) = (puzzle.board(), puzzle.start());
            let busy = board
                .holes()
                .iter()
                .filter(|&&hole| board.jumps().iter().filter(|it| it.over() == hole).count() > 2);
            let goal = Goal::Partial {
                pegs: Position(0),
                free: busy.fold(Position(0), |all, &it| all.toggled(it)),
            };
            (puzzle.with_goal(goal).unwrap(), vec![start])
        });
        (0..50).map(|seed| testing::partial_puzzle(seed, 4)).chain(symmetric)
    }

    #[test]
    fn every_question_has_the_answer_of_a_plain_search() {
        let (folder, mut kinds) = (tempfile::tempdir().unwrap(), BTreeSet::new());
        for (puzzle, asked) in puzzles() {
            let (goal, mut plain) = (puzzle.goal(), Plain::new(&puzzle));
            let solver = Solver::read_only(puzzle.clone(), Cache::at(folder.path()));
            for &at in asked.iter().step_by(3) {
                let (ways, best) = (plain.outcome(at).0, plain.moves(at));
                let finish = solver.solve(at).unwrap();
                assert_eq!(is_solution(goal, at, &finish.jumps), ways > 0, "{puzzle}, {at}");
                assert_eq!(
                    (finish.solvable, solver.count(at).unwrap()),
                    (ways > 0, ways.into()),
                    "{puzzle}, {at}"
                );
                for hint in solver.hints(at).unwrap() {
                    assert_eq!(
                        hint.solutions,
                        Some(plain.outcome(at.after(hint.jump).unwrap()).0.into())
                    );
                }
                let (shortest, short) =
                    (solver.shortest(at).unwrap(), solver.short_solution(at, 1).unwrap());
                let fewest = best.map(|best| best.fewest_moves as usize);
                assert_eq!(shortest.as_ref().map(Vec::len), fewest, "{puzzle}, {at}");
                assert_eq!(short.is_some(), ways > 0);
                assert!(
                    short
                        .iter()
                        .all(|it| (it.lower_bound..=it.moves.len()).contains(&fewest.unwrap()))
                );
                for moves in shortest.into_iter().chain(short.map(|short| short.moves)) {
                    let line = Vec::from_iter(moves.iter().flat_map(|it| it.jumps()).copied());
                    assert!(is_solution(goal, at, &line));
                }
                let sampler = solver.sampler(at, Method::Uniform, 1).unwrap();
                assert!(sampler.iter().all(|it| (0..9).all(|n| is_solution(
                    goal,
                    at,
                    &it.path(n).unwrap()
                ))));
                kinds.insert((goal.free().pegs() > 12, fewest.map(|moves| moves.min(3))));
            }
        }
        assert_eq!(kinds.len(), 10);
    }

    #[test]
    fn the_searches_that_learn_and_the_tables_agree_with_a_plain_search() {
        for (puzzle, _) in puzzles() {
            let (start, goal, folder) =
                (puzzle.start(), puzzle.goal(), tempfile::tempdir().unwrap());
            let (mut plain, limits) = (Plain::new(&puzzle), Limits::default());
            let ways = Count::from(plain.outcome(start).0);
            let summary = Explore::new(puzzle.clone()).store(folder.path()).run(limits).unwrap();
            assert_eq!(summary.solutions, Some(ways), "{puzzle}");
            let store = Store::open(folder.path(), limits).unwrap();
            assert!(store.puzzle() == &puzzle && store.verify_deep(1, limits).is_ok());

            let solver = Solver::from(puzzle.clone()).with_store(store).unwrap();
            let searcher = solver.targets.searcher().unwrap();
            let goals = (&[goal.required()][..], goal.free());
            let set = WinningSet::find(searcher, start, goals, 1 << 20, limits).unwrap().unwrap();
            for (at, ways) in plain.seen().into_iter().step_by(7) {
                assert_eq!(
                    [solver.count(at).unwrap(), set.ways(at)],
                    [ways.into(); 2],
                    "{puzzle}, {at}"
                );
            }
            let own = Solver::from(puzzle.clone());
            let [stored, found] =
                [&solver, &own].map(|it| it.sampler(start, Method::Uniform, 3).unwrap());
            assert_eq!(
                stored.map(|it| it.paths(0..20).unwrap()),
                found.map(|it| it.paths(0..20).unwrap())
            );
            if !goal.is_met_by(start) && start.pegs() > goal.pegs() {
                let mut prover =
                    Prover::new(searcher, start, goals.0, limits).with_free(goal.free());
                let decision = prover.pruned_beam(1 << 20, false).unwrap().unwrap();
                assert_eq!(decision == Decision::Lost, ways.is_zero(), "{puzzle}");
            }
        }
    }
}
