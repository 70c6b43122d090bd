//! The formats graph6 and sparse6, in which nauty writes a graph as one line.
//!
//! Each character holds six bits. The number of vertices comes first. graph6 then has a bit for each pair of
//! them, and sparse6, which begins with a colon, has a list of steps that each name a vertex.

use crate::base::{Error, Result};
use crate::peg::{Board, SimpleGraph};

/// Whether `text` is one word of the characters that these formats have.
pub(super) fn is_like_one(text: &str) -> bool {
    body(text).trim_start_matches(':').bytes().all(|byte| (63..=126).contains(&byte))
}

fn body(text: &str) -> &str {
    text.trim().trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<")
}

impl std::str::FromStr for SimpleGraph {
    type Err = Error;

    /// From graph6 or sparse6.
    fn from_str(text: &str) -> Result<Self> {
        let refusal = |cause: &str| {
            Error::unexpected(format_args!("graph6 or sparse6: {cause}"), text.trim())
        };
        if !is_like_one(text) {
            return Err(refusal("their characters are those from ? to ~"));
        }
        let (sparse, body) =
            body(text).strip_prefix(':').map_or((false, body(text)), |rest| (true, rest));
        let (size, data) = match body.as_bytes() {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            all => all.split_at_checked(1),
        }
        .filter(|_| !body.starts_with(':'))
        .ok_or_else(|| refusal("it does not begin with the number of vertices"))?;
        let vertices = size.iter().fold(0u64, |sum, byte| sum << 6 | u64::from(byte - 63));
        let vertices = usize::try_from(vertices).unwrap_or(usize::MAX);
        Board::check_holes(vertices)?;
        let mut bits = data
            .iter()
            .flat_map(|byte| (0..6).rev().map(move |bit| usize::from(byte - 63) >> bit & 1));
        let mut graph = Self::new(vertices);
        if sparse {
            let (width, mut at) = (vertices.next_power_of_two().ilog2(), 0);
            // A step is a bit, to go on to the next vertex, and a vertex: a later one to go to, or an earlier neighbour.
            while let Some(next) = bits.next()
                && let Some(other) = (0..width).try_fold(0, |sum, _| Some(sum << 1 | bits.next()?))
            {
                at += next;
                if other > at {
                    at = other;
                } else if at < vertices {
                    graph.join(other, at);
                }
            }
        } else {
            let needed = (vertices * (vertices - 1) / 2).div_ceil(6);
            if data.len() != needed {
                return Err(refusal(&format!(
                    "{vertices} vertices take {} characters",
                    size.len() + usize::from(size.len() > 1) + needed
                )));
            }
            let pairs = (1..vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
            pairs.zip(bits).filter(|it| it.1 == 1).for_each(|((a, b), _)| graph.join(a, b));
        }
        Ok(graph)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edges(text: &str) -> Vec<[usize; 2]> {
        text.parse::<SimpleGraph>().unwrap().edges().collect()
    }

    /// The examples are those of B. McKay's description of the formats.
    #[test]
    fn both_formats_give_their_edges() {
        assert_eq!(edges(">>graph6<<DQc"), [[0, 2], [1, 3], [0, 4], [3, 4]]);
        assert_eq!(edges(":Fa@x^"), [[0, 1], [0, 2], [1, 2], [5, 6]]);
        assert_eq!(edges(&format!("~??~{}_", "?".repeat(325))), [[59, 62]]);
        for (text, cause) in [
            ("DQ", "take 3 characters"),
            ("D Qc", "from ? to ~"),
            (":", "vertices"),
            ("::A", "vertices"),
            ("?", "no holes"),
            ("~~~~~~~~", "largest"),
        ] {
            assert!(text.parse::<SimpleGraph>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
