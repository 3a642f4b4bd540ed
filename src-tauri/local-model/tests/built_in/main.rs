//! The built-in model through its pipe, with a real child, a loopback hub and a scripted model.

mod downloads;
mod embedding;
mod files;
mod granite;
mod hub;
mod llama_server;
mod parrot;
mod real_embedding;
mod real_model;
mod replies;
mod rig;
mod scrambler;
mod tools;
