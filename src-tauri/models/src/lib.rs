//! The settings, the keys, and what is known of each connected model.

mod built_in;
mod choices;
mod connect;
mod discovery;
mod error;
mod files;
mod keys;
mod learning;
mod model;
mod models;
mod notes;
mod probe;
mod resolve;
mod settings;
mod settings_file;
mod settings_text;
mod tool_settings;
mod trial;
mod views;

pub use error::{KeychainProblem, MissingModel, ModelsError, SettingMistake, SettingsProblem};
pub use learning::SentPictures;
pub use model::{Model, PictureLimits};
pub use models::{Models, ModelsOptions};
pub use settings::{
    Appearance, MeaningSettings, ModelOverrides, ProviderKind, ProviderSettings, Settings, Theme,
};
pub use tool_settings::{ConnectorSettings, Permission, SearchService, WebSettings};
pub use views::{
    Connected, Connection, FoundServer, KeyPlace, LongPrice, ModelChoice, ModelView, PassedOver, Price,
    ProviderModels, ProviderPreset, ProviderView, SettingsView, WindowSource,
};
