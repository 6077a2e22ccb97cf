//! What the replay needs for its first picture, on the main thread.

mod colours;
mod files;
mod planning;
mod scene;
mod status;
