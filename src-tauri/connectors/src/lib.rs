//! Connectors: programs and services that give a model tools, through the Model Context Protocol.
