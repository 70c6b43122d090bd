//! Sheets, animations, charts and boards as text.

use std::io::Cursor;

use lastpeg::peg::{Board, Jump, Lattice, Puzzle};
use lastpeg::render::{Figure, Scale, board_text, chart};
use lastpeg::{ErrorKind, Silent};

use crate::common::Home;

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
        let picture = Figure::line(puzzle.board(), puzzle.start(), &jumps).unwrap().sheet();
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
        let file = Figure::line(puzzle.board(), puzzle.start(), &jumps)
            .unwrap()
            .animation(&Silent)
            .unwrap();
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
    let empty = Figure::line(board, start, &[]).unwrap();
    let (pixels, width) = decoded(&empty.sheet().png().unwrap());
    assert_eq!(patches(pixels, width, PEG), 32);
    assert!(empty.animation(&Silent).unwrap().starts_with(b"GIF89a"));
    let twice = [board.jump("d2-d4").unwrap(); 2];
    let error = Figure::line(board, start, &twice).unwrap_err();
    assert_eq!(error.to_string(), "jump 2, d2-d4, is not legal there");
    assert_eq!(error.kind(), ErrorKind::Input);
}

#[test]
fn the_widest_board_is_scaled_down() {
    let board = Board::new("far", Lattice::Triangular, [(255, 0), (0, 255)]).unwrap();
    let (_, width) =
        decoded(&Figure::line(&board, board.full(), &[]).unwrap().sheet().png().unwrap());
    assert!((3999..=4001).contains(&width));
}

#[test]
fn a_chart_has_a_marker_for_each_known_count() {
    for scale in [Scale::Logarithmic, Scale::Linear] {
        let markers = |counts: &[Option<u64>]| {
            let picture = chart("a < b", &[("positions", counts.to_vec())], scale);
            assert!(picture.png().is_ok() && !picture.svg().contains("NaN"));
            picture.svg().matches(r##"fill="#7a5195""##).count()
        };
        assert_eq!(markers(&[]), 0);
        assert_eq!(markers(&[None, None]), 0);
        // One more is in the legend.
        assert_eq!(markers(&[Some(0)]), 2);
        assert_eq!(markers(&[Some(1), None, Some(u64::MAX), Some(0)]), 4);
    }
    let linear = chart("", &[("positions", vec![Some(2_400_000)])], Scale::Linear).svg();
    assert!([">0<", ">500,000<", ">2.5 million<"].iter().all(|mark| linear.contains(mark)));
}

#[test]
fn every_answer_can_be_drawn() {
    let home = Home::new();
    let drawn = |line: &str, ending: &str| {
        let plain = home.text(&format!("lastpeg-query {}", line.replace("--by-move", "")));
        assert_eq!(home.text(&format!("lastpeg-query {line} --picture a.{ending}")), plain);
        std::fs::read(home.path(format!("a.{ending}"))).unwrap()
    };
    let review = "review --board triangle15 --moves a3-a1,c4-a2,a1-a3";
    for (line, shown) in [
        ("solvable cross", &["5. ", "last peg d4"][..]),
        ("solvable --board triangle15 --goal b2", &["cannot be won", ">A<", ">C<", "They number"]),
        ("solvable --board european --vacate d4 --goal any", &[">A<"]),
        ("solvable --board xx....x. --goal any", &["cannot be won", "3 pegs"]),
        ("solve --board triangle15 --goal b2", &["13 jumps", "last peg"]),
        ("shortest --board triangle15 --goal a1 --by-move", &["13 jumps in 10 moves", ">10. "]),
        ("shortest --board triangle15 --goal b2", &["cannot be won"]),
        ("sweep d2,d3,e4 --goal f4 --by-move", &[">1. d2-d4-f4<"]),
        ("fool", &["6 jumps", "26 pegs left"]),
        ("show pyramid", &["16 pegs"]),
        (review, &["move 3 threw the win away", "a1-a3 loses", "a5-a3 wins", "b5-b3 wins"]),
        ("review --moves d2-d4", &["1. d2-d4", "can still"]),
    ] {
        let svg = String::from_utf8(drawn(line, "svg")).unwrap();
        assert!(shown.iter().all(|text| svg.contains(text)), "{line}: {svg}");
        assert_eq!(svg.contains(">11. "), line.starts_with("solve "), "{line}");
        assert!(drawn(line, "GIF").starts_with(b"GIF89a"));
        home.text(&format!("lastpeg-query {line} --picture a.png --mono"));
        let (pixels, _) = decoded(&std::fs::read(home.path("a.png")).unwrap());
        assert!(pixels.iter().all(|&[red, green, blue]| red == green && green == blue), "{line}");
    }
    home.fails("lastpeg-query solve --picture a.jpg", 2, "must end in .png or .svg or .gif");
    home.fails("lastpeg-query solve --batch - --picture a.png", 2, "one answer");
    assert_eq!(home.run("lastpeg-query solve --mono").status, 2);
}

#[test]
fn a_plot_has_the_series_that_are_named() {
    let home = Home::new();
    home.text(
        "lastpeg-query plot --board triangle15 --series winning,positions --linear --out a.svg",
    );
    let svg = std::fs::read_to_string(home.path("a.svg")).unwrap();
    assert!(
        svg.contains("winning positions (")
            && !svg.contains("transitions")
            && svg.contains(">200<")
    );
    let line =
        "lastpeg-query plot --board triangle15 --winning-only --series positions --out a.svg";
    home.fails(line, 2, "has not counted its positions");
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
