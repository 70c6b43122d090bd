//! Boards for the terminal, and solutions and charts as SVG, PNG and GIF.

mod animation;
mod cards;
mod chart;
mod palette;
mod picture;
mod plate;
mod sheet;
mod svg;
mod terminal;

pub use animation::animation;
pub use chart::chart;
pub use picture::Picture;
pub use sheet::sheet;
pub use terminal::board_text;
