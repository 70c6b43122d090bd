//! The boards and patterns that have names.

use super::{Board, Lattice, Position};

pub(super) struct NamedBoard {
    pub name: &'static str,
    lattice: Lattice,
    /// The board with its own start.
    grid: &'static str,
    /// Whether that start's goal is its vacant hole, and not just any.
    pub ends_in_vacancy: bool,
}

const fn square(name: &'static str, grid: &'static str, ends_in_vacancy: bool) -> NamedBoard {
    NamedBoard { name, lattice: Lattice::Square, grid, ends_in_vacancy }
}

const fn triangle(name: &'static str, grid: &'static str) -> NamedBoard {
    NamedBoard { name, lattice: Lattice::Triangular, grid, ends_in_vacancy: false }
}

const fn diagonal(name: &'static str, grid: &'static str) -> NamedBoard {
    NamedBoard { name, lattice: Lattice::Diagonal, grid, ends_in_vacancy: true }
}

/// How many of the boards are the classic ones.
pub(super) const CLASSIC: usize = 10;

/// The outlines of the later ones are from G. Bell's papers, PySolFC, and the solvers of mkhrapov and jajir.
pub(super) const BOARDS: [NamedBoard; 26] = [
    square("english", "__xxx/__xxx/xxxxxxx/xxx.xxx/xxxxxxx/__xxx/__xxx", true),
    square("european", "__.xx/_xxxxx/xxxxxxx/xxxxxxx/xxxxxxx/_xxxxx/__xxx", false),
    square(
        "diamond41",
        "____x/___.xx/__xxxxx/_xxxxxxx/xxxxxxxxx/_xxxxxxx/__xxxxx/___xxx/____x",
        false,
    ),
    square(
        "wiegleb",
        "___xxx/___xxx/___xxx/xxxxxxxxx/xxxx.xxxx/xxxxxxxxx/___xxx/___xxx/___xxx",
        true,
    ),
    square("asymmetric", "__xxx/__xxx/__xxx/xxxxxxxx/xxx.xxxx/xxxxxxxx/__xxx/__xxx", false),
    square("square6", "xxxxxx/xxxxxx/xx.xxx/xxxxxx/xxxxxx/xxxxxx", false),
    triangle("triangle10", "x/.x/xxx/xxxx"),
    triangle("triangle15", "./xx/xxx/xxxx/xxxxx"),
    triangle("triangle21", "./xx/xxx/xxxx/xxxxx/xxxxxx"),
    triangle("triangle28", "x/.x/xxx/xxxx/xxxxx/xxxxxx/xxxxxxx"),
    diagonal("hoppers", "__x/_xxx/xx.xx/_xxx/__x"),
    diagonal("diamond25", "___x/__xxx/_xxxxx/xxx.xxx/_xxxxx/__xxx/___x"),
    triangle("star13", "_x/x.xx/_xxx/_xxxx/___x"),
    triangle("hexagon37", "xxxx/xxxxx/xx.xxx/xxxxxxx/_xxxxxx/__xxxxx/___xxxx"),
    triangle(
        "hexagon61",
        "xxxxx/xxxxxx/xxxxxxx/xxxxxxxx/xxxx.xxxx/_xxxxxxxx/__xxxxxxx/___xxxxxx/____xxxxx",
    ),
    square("diamond32", "___x/__xxx/_xxxxx/xxx.xxx/xxxxxxx/_xxxxx/__xxx/___x", false),
    square("square7", "xxxxxxx/xxxxxxx/xxx.xxx/xxxxxxx/xxxxxxx/xxxxxxx/xxxxxxx", false),
    square(
        "square8",
        "xxxxxxxx/xxxxxxxx/xxx.xxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx",
        false,
    ),
    square(
        "square9",
        "xxxxxxxxx/xxxxxxxxx/xxxxxxxxx/xxxxxxxxx/xxxx.xxxx/xxxxxxxxx/xxxxxxxxx/xxxxxxxxx/xxxxxxxxx",
        true,
    ),
    square("4x6", "xxxx/xxxx/x.xx/xxxx/xxxx/xxxx", false),
    square("cross27", "__xxx/xxxxxxx/xxx.xxx/xxxxxxx/__xxx", true),
    square("cross39", "___xxx/___xxx/xxxxxxxxx/xxxx.xxxx/xxxxxxxxx/___xxx/___xxx", true),
    square(
        "senku49",
        "___xxx/___xxx/__xxxxx/xxxx.xxxx/xxxxxxxxx/xxxxxxxxx/__xxxxx/___xxx/___xxx",
        false,
    ),
    triangle("triangle36", "./xx/xxx/xxxx/xxxxx/xxxxxx/xxxxxxx/xxxxxxxx"),
    triangle("triangle45", "./xx/xxx/xxxx/xxxxx/xxxxxx/xxxxxxx/xxxxxxxx/xxxxxxxxx"),
    triangle("triangle55", "x/.x/xxx/xxxx/xxxxx/xxxxxx/xxxxxxx/xxxxxxxx/xxxxxxxxx/xxxxxxxxxx"),
];

/// Starts on the English board.
const PATTERNS: [(&str, &str); 6] = [
    ("cross", "__.../__.x./..xxx../...x.../...x.../__.../__..."),
    ("plus", "__.../__.x./...x.../.xxxxx./...x.../__.x./__..."),
    ("fireplace", "__xxx/__xxx/..xxx../..x.x../......./__.../__..."),
    ("pyramid", "__.../__.x./..xxx../.xxxxx./xxxxxxx/__.../__..."),
    ("arrow", "__.x./__xxx/.xxxxx./...x.../...x.../__xxx/__xxx"),
    ("diamond", "__.x./__xxx/.xxxxx./xxx.xxx/.xxxxx./__xxx/__.x."),
];

impl NamedBoard {
    pub fn find(name: &str) -> Option<&'static Self> {
        let name = if name.eq_ignore_ascii_case("french") { "european" } else { name };
        BOARDS.iter().find(|board| board.name.eq_ignore_ascii_case(name))
    }

    pub fn board_and_start(&self) -> (Board, Position) {
        Board::from_grid(self.name, self.lattice, self.grid).expect("named boards are valid")
    }
}

impl Board {
    /// The named starts that fit this board. Those of the English board fit any that holds it in
    /// its middle.
    pub fn patterns(&self) -> Vec<(&'static str, Position)> {
        let (columns, rows) = self.extent();
        if self.lattice() != Lattice::Square || columns != rows || columns < 7 || columns % 2 == 0 {
            return Vec::new();
        }
        let margin = (columns - 7) / 2;
        let placed = |grid: &str| {
            let rows = grid.split('/').enumerate();
            let mut pegs =
                rows.flat_map(|(row, cells)| cells.match_indices('x').map(move |at| (at.0, row)));
            pegs.try_fold(Position(0), |position, (column, row)| {
                Some(position.toggled(self.hole_at(column + margin, row + margin)?))
            })
        };
        PATTERNS.iter().filter_map(|&(name, grid)| Some((name, placed(grid)?))).collect()
    }
}
