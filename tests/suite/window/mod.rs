//! The real window. These tests need Xvfb, xdotool and a Vulkan driver, which `.ci/run` installs.

mod campaign;
mod controls;
mod driver;
mod editor;
mod example;
mod games;
mod goals;
mod leaving;
mod planning;
mod puzzles;
mod rooms;
mod shell;
