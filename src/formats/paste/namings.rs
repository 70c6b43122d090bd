//! The ways in which a game names its holes, each turned into the board's own.

use crate::base::text::Token;
use crate::peg::{Board, Hole, Jump, Lattice};

/// The letters of *Winning Ways*, with those that Wikipedia adds for the European board.
const LETTERS: [&str; 7] =
    ["  abc  ", " ydefz ", "ghijklm", "nopxPON", "MLKJIHG", " ZFEDY ", "  CBA  "];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    Own,
    /// The board's own, where an arrow after a hole is a direction.
    Arrows,
    Letters,
    /// Row by row, from this number.
    Numbers(u8),
    /// A column and a row that count from `first`: as two digits or as two numbers, and either way round.
    Places {
        are_digits: bool,
        is_row_first: bool,
        first: usize,
    },
}

impl Naming {
    /// All that may serve `board`, the likeliest first.
    pub fn all(board: &Board) -> Vec<Self> {
        let places = [(true, false), (true, true), (false, true), (false, false)].into_iter();
        let places = places.flat_map(|(are_digits, is_row_first)| {
            [1, 0].map(|first| Self::Places { are_digits, is_row_first, first })
        });
        let all = [Self::Own, Self::Numbers(1), Self::Numbers(0), Self::Arrows, Self::Letters]
            .into_iter()
            .chain(places);
        all.take(if board.lattice() == Lattice::Lines { 1 } else { usize::MAX }).collect()
    }

    /// What the holes were read as, for a note.
    pub fn words(self) -> Option<String> {
        Some(match self {
            Self::Own | Self::Arrows => None?,
            Self::Letters => "the letters of Winning Ways".to_owned(),
            Self::Numbers(first) => format!("numbers from {first}"),
            Self::Places { is_row_first: true, first, .. } => {
                format!("a row and a column, from {first}")
            }
            Self::Places { first, .. } => format!("a column and a row, from {first}"),
        })
    }

    /// The tokens of a line, with the board's own names. `None` if one is no hole in this naming.
    pub fn renamed(self, board: &Board, tokens: Vec<Token>) -> Option<Vec<Token>> {
        let name = |hole: Hole| Token::Name(hole.to_string());
        let number = |token: &Token| {
            if let Token::Name(text) = token { text.parse::<usize>().ok() } else { None }
        };
        let by_rows = board.holes_by_rows();
        let lettered = |letter: char| {
            (0..).zip(LETTERS).find_map(|(row, it)| board.hole_at(it.find(letter)?, row)).map(name)
        };
        let has_names = tokens.iter().any(|it| matches!(it, Token::Name(_)));
        let is_in_letters = self == Self::Letters
            && !has_names
            && board.extent() == (7, 7)
            && tokens
                .iter()
                .flat_map(Token::word)
                .all(|it| it.chars().all(|c| !c.is_alphabetic() || lettered(c).is_some()));
        let (mut renamed, mut rest) = (Vec::new(), &tokens[..]);
        while let Some(token) = rest.split_off_first() {
            match (self, number(token), token.word()) {
                (Self::Numbers(first), Some(number), _) => {
                    renamed.push(name(*by_rows.get(number.checked_sub(first.into())?)?))
                }
                (Self::Places { are_digits, is_row_first, first }, Some(one), _) => {
                    let mut place = [one / 10, one % 10];
                    if !are_digits {
                        rest = rest.strip_prefix(&[Token::Comma]).unwrap_or(rest);
                        place = [one, number(rest.split_off_first()?)?];
                        // The brackets of a pair don't part it from the next.
                        if renamed.last() == Some(&Token::Stop)
                            && rest.first() == Some(&Token::Stop)
                        {
                            (_, rest) = (renamed.pop(), &rest[1..]);
                        }
                    }
                    place.rotate_left(is_row_first.into());
                    renamed.push(name(
                        board
                            .hole_at(place[0].checked_sub(first)?, place[1].checked_sub(first)?)?,
                    ));
                }
                (_, _, Some("/")) if is_in_letters => renamed.push(Token::Comma),
                (_, _, Some(word)) if is_in_letters && word.starts_with(char::is_alphabetic) => {
                    let holes = word
                        .chars()
                        .filter_map(lettered)
                        .flat_map(|hole| [Token::Word("-".into()), hole]);
                    renamed.extend(holes.skip(1));
                }
                _ => renamed.push(token.clone()),
            }
        }
        Some(if board.lattice() == Lattice::Lines {
            renamed
        } else {
            with_targets(board, &renamed, self == Self::Arrows)
        })
    }
}

/// The steps, rightwards and downwards, that a word such as `down`, `NE` or `northwest` names.
fn steps(word: &str, has_arrows: bool) -> Option<Vec<[i32; 2]>> {
    const WAYS: [([&str; 4], &str, [i32; 2]); 4] = [
        (["up", "north", "u", "n"], "↑^", [0, -1]),
        (["down", "south", "d", "s"], "↓v", [0, 1]),
        (["left", "west", "l", "w"], "←<", [-1, 0]),
        (["right", "east", "r", "e"], "→>", [1, 0]),
    ];
    let (word, names) = (word.to_lowercase(), if word.len() > 2 { 0..2 } else { 0..4 });
    let first = |text: &str| {
        WAYS.iter().find_map(|(words, _, step)| {
            Some((*step, words[names.clone()].iter().find(|it| text.starts_with(**it))?.len()))
        })
    };
    if let Some(way) =
        WAYS.iter().find(|way| way.1.contains(&word) && (has_arrows || way.2[0] == 0))
    {
        return Some(vec![way.2]);
    }
    let (step, length) = first(&word)?;
    let second = first(&word[length..])
        .filter(|it| length + it.1 == word.len() && it.0[0] * step[1] + it.0[1] * step[0] != 0);
    (length == word.len() || second.is_some())
        .then(|| [step].into_iter().chain(second.map(|it| it.0)).collect())
}

/// Turns each hole with directions after it into the jumps that go those ways.
fn with_targets(board: &Board, tokens: &[Token], has_arrows: bool) -> Vec<Token> {
    let runs: Vec<_> =
        tokens.chunk_by(|_, next| !matches!(next, Token::Name(_) | Token::Stop)).collect();
    let mut all = Vec::<Token>::new();
    for (index, run) in runs.iter().enumerate() {
        let mut ways = &Vec::from_iter(
            run.iter().flat_map(Token::word).flat_map(|it| steps(it, has_arrows)).flatten(),
        )[..];
        let origin = if let Token::Name(name) = &run[0] { board.hole(name).ok() } else { None };
        let (mut path, mut at) = (vec![run[0].clone()], origin);
        while let (Some(from), [way, more @ ..]) = (at, ways) {
            let slanted = more.first().filter(|next| next[0] * way[1] + next[1] * way[0] != 0);
            let slanted =
                slanted.and_then(|next| toward(board, from, [way[0] + next[0], way[1] + next[1]]));
            (at, ways) = (
                slanted.or_else(|| toward(board, from, *way)),
                &more[usize::from(slanted.is_some())..],
            );
            path.extend([
                Token::Word("-".into()),
                Token::Name(at.map_or("nowhere".to_owned(), |it| it.to_string())),
            ]);
        }
        // In `d2 down to d4` and `d2-d4 down`, the direction adds nothing.
        let is_spelt_out = !has_arrows
            && run.iter().flat_map(Token::word).any(|it| ["to", "over", "into"].contains(&it))
            && index + 1 < runs.len()
            && !run.contains(&Token::Comma);
        let mut gap = all.iter().rev().take_while(|it| it.word().is_some());
        let is_landing = matches!(all.last(), Some(Token::Name(_)))
            || gap.any(Token::joins)
                && matches!(all.iter().rfind(|it| it.word().is_none()), Some(Token::Name(_)));
        match path.len() > 1 && !is_spelt_out && !is_landing {
            true => all.extend(path.into_iter().chain([Token::Stop])),
            false => all.extend_from_slice(run),
        }
    }
    all
}

/// Where the one jump from `hole` ends that goes that `way` as the board is drawn.
fn toward(board: &Board, hole: Hole, way: [i32; 2]) -> Option<Hole> {
    let lean = i32::from(board.lattice() == Lattice::Triangular);
    let goes = |jump: &&Jump| {
        let [right, down] =
            [Hole::column, Hole::row].map(|of| of(jump.to()) as i32 - of(hole) as i32);
        jump.from() == hole
            && down.signum() == way[1]
            && ((2 * right - lean * down).signum() == way[0] || lean == 1 && way[0] == 0)
    };
    let mut jumps = board.jumps().iter().filter(goes);
    jumps.next().filter(|_| jumps.next().is_none()).map(|jump| jump.to())
}
