//! What to do next to find the winning set, whatever part of it is known.
//!
//! A position wins if the start leads to it and it leads to the goal. Known depths of the winning set
//! serve as starts and goals for those between them, so a new search, one that resumes and one that
//! mends a file all do the same: go into a gap from both sides until these meet, and then fill it
//! outwards, each side's layers masking the steps from the depth last found.

use crate::peg::Direction;

/// Which of a depth's three sets are there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    pub ahead: bool,
    pub behind: bool,
    pub winning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Take the side that runs in that direction on to this depth.
    Extend(Direction, usize),
    /// Take the smaller of the two sides on: to the first depth, or back to the second.
    ExtendEither(usize, usize),
    /// Find the winning set at this depth: what a step in that direction reaches, within the other side.
    Fill(Direction, usize),
    /// Find it as what both sides have at this depth.
    Intersect(usize),
    /// Find it as the mirror of the depth that is as far from the other end.
    Reflect(usize),
}

/// `None` once all is known. With a mirror, the side ahead serves as the side behind too.
pub fn next_task(depths: &[Known], has_mirror: bool, meeting: Option<usize>) -> Option<Task> {
    let last = depths.len() - 1;
    let lacking = || (0..=last).filter(|&depth| !depths[depth].winning);
    if let Some(depth) = lacking().find(|depth| has_mirror && depths[last - depth].winning) {
        return Some(Task::Reflect(depth));
    }
    let low = lacking().next()?;
    let end = (low..=last).find(|&depth| depths[depth].winning).unwrap_or(last + 1);
    let is_behind =
        |&depth: &usize| if has_mirror { depths[last - depth].ahead } else { depths[depth].behind };
    // The side ahead has the depths of the gap before the one, and the side behind those from the other.
    let ahead = low + (low..end).take_while(|&depth| depths[depth].ahead).count();
    let behind = end - (low..end).rev().take_while(is_behind).count();
    let task = match meeting.filter(|depth| (low..end).contains(depth)) {
        _ if ahead == end => Task::Fill(Direction::Backward, end - 1),
        _ if behind == low => Task::Fill(Direction::Forward, low),
        Some(depth) if ahead < depth => Task::Extend(Direction::Forward, ahead),
        Some(depth) if behind > depth => Task::Extend(Direction::Backward, behind - 1),
        Some(depth) if ahead > depth => Task::Intersect(depth),
        Some(depth) => Task::Fill(Direction::Forward, depth),
        None if ahead > behind => Task::Intersect(behind),
        None if ahead == behind => Task::Fill(Direction::Forward, behind),
        None if has_mirror => Task::Extend(Direction::Forward, ahead),
        None => Task::ExtendEither(ahead, behind - 1),
    };
    Some(match task {
        Task::Extend(Direction::Backward, depth) if has_mirror => {
            Task::Extend(Direction::Forward, last - depth)
        }
        task => task,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Does `task`, which must have all that it is made from.
    fn carry_out(task: Task, depths: &mut [Known], has_mirror: bool) {
        let last = depths.len() - 1;
        let behind =
            |depth: usize| depths[depth].behind || has_mirror && depths[last - depth].ahead;
        let can_step = |direction, depth: usize| match direction {
            Direction::Forward => {
                depth == 0 || depths[depth - 1].ahead || depths[depth - 1].winning
            }
            Direction::Backward => {
                depth == last || depths[depth + 1].behind || depths[depth + 1].winning
            }
        };
        let (is_ready, done) = match task {
            Task::Extend(way @ Direction::Forward, depth) => {
                (can_step(way, depth), &mut depths[depth].ahead)
            }
            Task::Extend(way, depth) => (can_step(way, depth), &mut depths[depth].behind),
            Task::ExtendEither(ahead, behind) => {
                assert!(can_step(Direction::Forward, ahead));
                (can_step(Direction::Backward, behind), &mut depths[behind].behind)
            }
            Task::Fill(way @ Direction::Forward, depth) => {
                (can_step(way, depth) && behind(depth), &mut depths[depth].winning)
            }
            Task::Fill(way, depth) => {
                (can_step(way, depth) && depths[depth].ahead, &mut depths[depth].winning)
            }
            Task::Intersect(depth) => {
                (depths[depth].ahead && behind(depth), &mut depths[depth].winning)
            }
            Task::Reflect(depth) => (depths[last - depth].winning, &mut depths[depth].winning),
        };
        assert!(is_ready && !std::mem::replace(done, true), "{task:?}");
    }

    #[test]
    fn from_any_state_each_task_can_be_done_and_the_last_ends_the_search() {
        for (len, has_mirror) in (1..=5).flat_map(|len| [(len, false), (len, true)]) {
            for (state, meeting) in (0..1 << (3 * len))
                .zip([None, Some(0), Some(1), Some(2), Some(3), Some(4), None].into_iter().cycle())
            {
                let known = |depth: usize| {
                    let [ahead, behind, winning] =
                        [0, 1, 2].map(|bit| state >> (3 * depth + bit) & 1 == 1);
                    Known { ahead, behind, winning }
                };
                let mut depths: Vec<_> = (0..len).map(known).collect();
                while let Some(task) = next_task(&depths, has_mirror, meeting) {
                    carry_out(task, &mut depths, has_mirror);
                }
                assert!(depths.iter().all(|depth| depth.winning));
            }
        }
    }
}
