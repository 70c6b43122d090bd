//! Boards for the terminal, and solutions and charts as SVG, PNG and GIF.

mod palette;
mod picture;

pub use picture::Picture;
