//! Where to draw the holes of a board of lines.
//!
//! With no coordinates, holes are placed so that their distances are as near as can be to the steps
//! between them along lines. That is stress majorization (Gansner, Koren and North, 2004).

use super::graph::Triple;
use super::hole::MAX_SPAN;

type Point = [f32; 2];

fn distance(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])).sqrt()
}

fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(|second| (0..second).map(move |first| [first, second]))
}

/// The least distance between two of `points`, and which they are.
pub fn closest(points: &[Point]) -> (f32, [usize; 2]) {
    let all = pairs(points.len()).map(|[a, b]| (distance(points[a], points[b]), [a, b]));
    all.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((1.0, [0, 0]))
}

/// `points` from the origin on, with 1 between the closest two. `None` if that makes them too wide.
pub fn spaced(points: &[Point]) -> Option<Vec<Point>> {
    let (unit, least) =
        (closest(points).0, |axis: usize| points.iter().map(|p| p[axis]).fold(f32::MAX, f32::min));
    let (left, top) = (least(0), least(1));
    let spaced: Vec<_> =
        points.iter().map(|&[x, y]| [(x - left) / unit, (y - top) / unit]).collect();
    spaced.iter().flatten().all(|&axis| axis < MAX_SPAN as f32).then_some(spaced)
}

/// The steps between each two holes. Those that no lines join are a little further than any others.
fn steps(holes: usize, lines: &[Triple]) -> Vec<Vec<f32>> {
    let mut steps: Vec<Vec<_>> = (0..holes)
        .map(|a| (0..holes).map(|b| if a == b { 0.0 } else { f32::INFINITY }).collect())
        .collect();
    for (a, b) in lines.iter().flat_map(|&[a, b, c]| [(a, b), (b, c)]) {
        (steps[a][b], steps[b][a]) = (1.0, 1.0);
    }
    for via in 0..holes {
        let onward = steps[via].clone();
        for row in &mut steps {
            let there = row[via];
            row.iter_mut()
                .zip(&onward)
                .for_each(|(steps, onward)| *steps = steps.min(there + onward));
        }
    }
    let most =
        steps.iter().flatten().copied().filter(|steps| steps.is_finite()).fold(1.0, f32::max);
    let apart = (0.7 * most + 1.0).max((holes as f32).sqrt());
    steps.iter_mut().flatten().filter(|steps| steps.is_infinite()).for_each(|steps| *steps = apart);
    steps
}

/// Classical scaling: the axes are the two leading eigenvectors of the centred squares of the steps. That
/// leaves no part of the board folded over. A little scatter parts the holes that tie.
fn first_guess(steps: &[Vec<f32>]) -> Vec<Point> {
    let scatter = |by: f32| {
        (0..steps.len()).map(|hole| ((hole * hole) as f32 * by).fract() - 0.5).collect::<Vec<_>>()
    };
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let squares: Vec<Vec<_>> =
        steps.iter().map(|row| row.iter().map(|steps| -steps * steps / 2.0).collect()).collect();
    let mut known = vec![vec![(steps.len() as f32).recip().sqrt(); steps.len()]];
    let axes = [0.754_877_7, 0.569_840_3].map(|by| {
        let (mut axis, mut length) = (scatter(by), 0.0);
        for _ in 0..40 {
            // Adding a part of the axis itself keeps a large negative eigenvalue from winning.
            axis = squares
                .iter()
                .zip(&axis)
                .map(|(row, own)| dot(row, &axis) + own * length / 2.0)
                .collect();
            for other in &known {
                let along = dot(&axis, other);
                axis.iter_mut().zip(other).for_each(|(own, other)| *own -= along * other);
            }
            length = dot(&axis, &axis).sqrt().max(1e-6);
            axis.iter_mut().for_each(|own| *own /= length);
        }
        known.push(axis.clone());
        axis.iter()
            .zip(scatter(by))
            .map(|(own, scatter)| own * (length / 2.0).sqrt() + 0.2 * scatter)
            .collect::<Vec<_>>()
    });
    axes[0].iter().zip(&axes[1]).map(|(&x, &y)| [x, y]).collect()
}

/// A point for each hole, with at least 1 between any two.
pub fn laid_out(holes: usize, lines: &[Triple]) -> Vec<Point> {
    const ROUNDS: usize = 120;
    let steps = steps(holes, lines);
    let mut points = first_guess(&steps);
    for round in 0..ROUNDS {
        // Far holes settle the outline. After that, the near ones and straight lines matter more.
        let is_late = round >= ROUNDS / 3;
        for hole in 0..holes {
            let (here, mut sum, mut total) = (points[hole], [0.0; 2], 1e-6);
            let mut pull = |[x, y]: Point, weight: f32| {
                (sum, total) = ([sum[0] + weight * x, sum[1] + weight * y], total + weight);
            };
            for (other, &[x, y]) in points.iter().enumerate().filter(|&(other, _)| other != hole) {
                let (wanted, apart) = (steps[hole][other], distance(here, [x, y]).max(1e-3));
                let (wanted, weight) = match is_late {
                    true if apart < 0.85 => (1.0, 8.0),
                    true => (wanted, 1.0 / wanted.powi(4)),
                    false => (wanted, 1.0 / (wanted * wanted)),
                };
                pull(
                    [x + wanted * (here[0] - x) / apart, y + wanted * (here[1] - y) / apart],
                    weight,
                );
            }
            let own: Vec<_> = lines.iter().filter(|line| is_late && line.contains(&hole)).collect();
            for line in &own {
                let ([a, b, c], weight) = (line.map(|hole| points[hole]), 6.0 / own.len() as f32);
                let beyond = |end: Point| [2.0 * b[0] - end[0], 2.0 * b[1] - end[1]];
                match line.iter().position(|&other| other == hole) {
                    Some(0) => pull(beyond(c), weight / 4.0),
                    Some(1) => pull([(a[0] + c[0]) / 2.0, (a[1] + c[1]) / 2.0], weight),
                    _ => pull(beyond(a), weight / 4.0),
                }
            }
            points[hole] = sum.map(|axis| axis / total);
        }
    }
    level(&mut points, lines);
    part(&mut points);
    let side = holes.isqrt() + 1;
    let in_rows = || (0..holes).map(|hole| [(hole % side) as f32, (hole / side) as f32]).collect();
    spaced(&points).filter(|_| closest(&points).0 > 0.4).unwrap_or_else(in_rows)
}

/// Turns `points` so that some lines are level, and the holes come as nearly as they can in the order of
/// reading.
fn level(points: &mut [Point], lines: &[Triple]) {
    let unit = |[x, y]: Point| [x, y].map(|axis| axis / distance([x, y], [0.0; 2]).max(1e-6));
    let ways: Vec<_> = lines
        .iter()
        .map(|&[a, _, c]| unit([0, 1].map(|axis| points[c][axis] - points[a][axis])))
        .collect();
    let turned = |[x, y]: Point, p: Point| [p[0] * x + p[1] * y, p[1] * x - p[0] * y];
    // How far the later holes lie below the earlier ones.
    let descent = |way: Point| -> f32 {
        let middle = (points.len() - 1) as f32 / 2.0;
        points
            .iter()
            .enumerate()
            .map(|(hole, &point)| (hole as f32 - middle) * turned(way, point)[1])
            .sum()
    };
    let Some(best) =
        ways.iter().copied().max_by(|&a, &b| descent(a).abs().total_cmp(&descent(b).abs()))
    else {
        return;
    };
    let alike =
        ways.iter().map(|&way| (way, turned(best, way)[0])).filter(|(_, along)| along.abs() > 0.93);
    let mean =
        unit(alike.fold(best, |[x, y], (way, along)| [x + way[0] * along, y + way[1] * along]));
    let down = descent(mean).signum();
    points.iter_mut().for_each(|point| *point = turned(mean, *point));
    let in_rows = points.windows(2).filter(|pair| (pair[1][1] - pair[0][1]).abs() < 0.5);
    let right = in_rows.map(|pair| pair[1][0] - pair[0][0]).sum::<f32>().signum();
    points.iter_mut().for_each(|[x, y]| (*x, *y) = (*x * right, *y * down));
}

/// Pushes apart the points that crowd each other.
fn part(points: &mut [Point]) {
    const ROOM: f32 = 0.8;
    for _ in 0..60 {
        if closest(points).0 >= ROOM - 0.05 {
            return;
        }
        for [a, b] in pairs(points.len()) {
            let apart = distance(points[a], points[b]);
            if apart < ROOM {
                let way = [0, 1].map(|axis| {
                    if apart > 1e-4 { (points[b][axis] - points[a][axis]) / apart } else { 0.7 }
                });
                let push = way.map(|axis| axis * (ROOM - apart) / 2.0);
                points[a] = [points[a][0] - push[0], points[a][1] - push[1]];
                points[b] = [points[b][0] + push[0], points[b][1] + push[1]];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::{Puzzle, testing};

    #[test]
    fn a_lattice_written_as_lines_is_drawn_with_straight_even_lines() {
        for name in ["english", "triangle15", "hexagon37", "square6", "hoppers", "star13"] {
            let board = testing::as_lines(Puzzle::named(name).unwrap().board());
            for jump in board.jumps() {
                let [from, over, to] =
                    [jump.from(), jump.over(), jump.to()].map(|hole| board.point(hole));
                let middle = [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0);
                assert!(
                    distance(middle, over) < 0.25 && distance(from, over) < 1.9,
                    "{name}: {jump}"
                );
            }
        }
    }

    #[test]
    fn no_two_holes_of_any_board_overlap() {
        for seed in 0..60 {
            let board = testing::random_lines(seed, 1 + 2 * seed as usize, seed as usize % 4);
            let points: Vec<_> = board.holes().iter().map(|&hole| board.point(hole)).collect();
            assert!(
                closest(&points).0 > 0.999
                    && points.iter().flatten().all(|axis| (0.0..256.0).contains(axis))
            );
        }
    }
}
