//! Sheets, animations, charts and boards as text.

use std::io::Cursor;

use lastpeg::peg::{Board, Jump, Lattice, Puzzle};
use lastpeg::render::{animation, board_text, chart, sheet};
use lastpeg::{ErrorKind, Silent};

const PEG: [u8; 3] = [0x2f, 0x4a, 0x63];
const MOVING: [u8; 3] = [0xdc, 0x4a, 0x1b];

/// The first legal jump each time, until there is none.
fn line(puzzle: &Puzzle) -> Vec<Jump> {
    let next = |position| puzzle.board().successors(position).next();
    std::iter::successors(next(puzzle.start()), |step| next(step.1)).map(|step| step.0).collect()
}

/// The number of connected patches of one colour that are large enough to be pegs.
fn patches(mut pixels: Vec<[u8; 3]>, width: usize, colour: [u8; 3]) -> usize {
    let near = |pixel: [u8; 3]| (0..3).all(|at| pixel[at].abs_diff(colour[at]) < 8);
    let mut count = 0;
    for first in 0..pixels.len() {
        let (mut open, mut area) = (Vec::from_iter(near(pixels[first]).then_some(first)), 0);
        while let Some(at) = open.pop() {
            if pixels.get(at).copied().is_some_and(near) {
                (pixels[at], area) = ([255; 3], area + 1);
                open.extend([at + 1, at + width, at.saturating_sub(1), at.saturating_sub(width)]);
            }
        }
        count += usize::from(area > 100);
    }
    count
}

fn decoded(png: &[u8]) -> (Vec<[u8; 3]>, usize) {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width;
    (bytes.as_chunks().0.to_vec(), width as usize)
}

fn puzzles() -> [Puzzle; 4] {
    let drawn = |text: &str| {
        let plain: Puzzle = text.parse().unwrap();
        let cells = plain.board().holes().iter().map(|hole| (hole.column(), hole.row()));
        let board = Board::new("<a & b>\u{1}", Lattice::Square, cells).unwrap();
        Puzzle::new(board, plain.start()).unwrap()
    };
    [Puzzle::default(), Puzzle::named("triangle15").unwrap(), drawn("xx.x__x/_xx"), drawn("x/x/.")]
}

#[test]
fn a_sheet_shows_every_peg_and_marks_every_jump() {
    for puzzle in puzzles() {
        let jumps = line(&puzzle);
        let picture = sheet(puzzle.board(), puzzle.start(), &jumps).unwrap();
        let (pixels, width) = decoded(&picture.png().unwrap());
        let pegs = puzzle.start().pegs() as usize;
        // Two pegs of a frame take part in its jump, and one of the last frame has just landed.
        let at_rest: usize = (0..jumps.len()).map(|done| pegs - done - 2).sum();
        assert_eq!(patches(pixels.clone(), width, PEG), at_rest + pegs - jumps.len() - 1);
        assert!(patches(pixels, width, MOVING) > jumps.len());
        for (number, jump) in (1..).zip(&jumps) {
            assert!(picture.svg().contains(&format!(">{number}. {jump}<")));
        }
    }
}

#[test]
fn an_animation_runs_from_the_start_to_the_end() {
    for puzzle in puzzles() {
        let jumps: Vec<_> = line(&puzzle).into_iter().take(3).collect();
        let file = animation(puzzle.board(), puzzle.start(), &jumps, &Silent).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut reader = options.read_info(&file[..]).unwrap();
        let width = usize::from(reader.width());
        let mut screen = vec![[0; 3]; width * usize::from(reader.height())];
        let mut first = None;
        while let Some(frame) = reader.read_next_frame().unwrap() {
            let [left, top, wide] = [frame.left, frame.top, frame.width].map(usize::from);
            for (at, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
                if alpha > 0 {
                    screen[(top + at / wide) * width + left + at % wide] = [red, green, blue];
                }
            }
            first.get_or_insert_with(|| screen.clone());
        }
        let pegs = puzzle.start().pegs() as usize;
        assert_eq!(patches(first.unwrap(), width, PEG), pegs);
        assert_eq!(patches(screen.clone(), width, PEG), pegs - jumps.len());
        assert_eq!(patches(screen, width, MOVING), 0);
    }
}

#[test]
fn a_line_may_be_empty_but_not_illegal() {
    let puzzle = Puzzle::default();
    let (board, start) = (puzzle.board(), puzzle.start());
    let (pixels, width) = decoded(&sheet(board, start, &[]).unwrap().png().unwrap());
    assert_eq!(patches(pixels, width, PEG), 32);
    assert!(animation(board, start, &[], &Silent).unwrap().starts_with(b"GIF89a"));
    let twice = [board.jump("d2-d4").unwrap(); 2];
    let error = sheet(board, start, &twice).unwrap_err();
    assert_eq!(error.to_string(), "jump 2, d2-d4, is not legal there");
    assert_eq!(animation(board, start, &twice, &Silent).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn the_widest_board_is_scaled_down() {
    let board = Board::new("far", Lattice::Triangular, [(255, 0), (0, 255)]).unwrap();
    let (_, width) = decoded(&sheet(&board, board.full(), &[]).unwrap().png().unwrap());
    assert!((3999..=4001).contains(&width));
}

#[test]
fn a_chart_has_a_marker_for_each_known_count() {
    let markers = |counts: &[Option<u64>]| {
        let picture = chart("a < b", &[("positions", counts.to_vec())]);
        assert!(picture.png().is_ok() && !picture.svg().contains("NaN"));
        picture.svg().matches(r##"fill="#7a5195""##).count()
    };
    assert_eq!(markers(&[]), 0);
    assert_eq!(markers(&[None, None]), 0);
    // One more is in the legend.
    assert_eq!(markers(&[Some(0)]), 2);
    assert_eq!(markers(&[Some(1), None, Some(u64::MAX), Some(0)]), 4);
}

#[test]
fn text_marks_a_jump_before_and_after_it() {
    let puzzle: Puzzle = "xx.x".parse().unwrap();
    let (board, start) = (puzzle.board(), puzzle.start());
    let jump = board.jump("a1-c1").unwrap();
    let text = |position| board_text(board, position, Some(jump), false);
    assert_eq!(text(start), "  a b c d\n1 → * o x   a1-c1\n");
    assert_eq!(text(start.after(jump).unwrap()), "  a b c d\n1 o o → x   a1-c1\n");
    assert!(board_text(board, start, None, true).contains("\x1b[33m●\x1b[0m"));
}
