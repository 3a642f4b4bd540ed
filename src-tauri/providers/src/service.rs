//! The services that are known by name, and how each departs from its protocol.

use throughline_context::ServiceName;
use url::Url;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Chat,
    Responses,
    Anthropic,
    Gemini,
    Ollama,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Vendor {
    OpenAi,
    Anthropic,
    Gemini,
    OpenRouter,
    Groq,
    Mistral,
    DeepSeek,
    Xai,
    Ollama,
    LmStudio,
    LlamaServer,
    Vllm,
    Other,
}

#[derive(Debug, PartialEq)]
pub struct Service {
    pub vendor: Vendor,
    /// The `preset` of the settings, and the service's name in the catalog.
    pub id: &'static str,
    /// Empty for a server of no known make.
    pub label: &'static str,
    pub protocol: Protocol,
    pub base_url: &'static str,
    /// Where a hosted service hands out keys. None for a server that people run themselves.
    pub key_url: Option<&'static str>,
    /// Whether it may drop part of a request that is too long, and still answer.
    pub may_cut_in_silence: bool,
    /// The window to assume when nothing tells it.
    pub guessed_window: u32,
    /// Whether to assume that a model which nothing describes, and so is new, reasons.
    pub guessed_reasons: Option<bool>,
    /// Part of the id of a model that answers on a free plan, where the everyday one may not.
    pub free_model: Option<&'static str>,
    /// Part of the id of its everyday model, which is offered first.
    pub(crate) everyday_model: Option<&'static str>,
    /// Chat Completions: the field that takes the output limit.
    pub(crate) limit_field: &'static str,
    /// Chat Completions: whether it takes `reasoning_content` back.
    pub(crate) takes_reasoning: bool,
}

const OTHER: Service = Service {
    vendor: Vendor::Other,
    id: "other",
    label: "",
    protocol: Protocol::Chat,
    base_url: "",
    key_url: None,
    may_cut_in_silence: true,
    guessed_window: 8192,
    guessed_reasons: None,
    free_model: None,
    everyday_model: None,
    limit_field: "max_tokens",
    takes_reasoning: true,
};

const HOSTED: Service = Service {
    may_cut_in_silence: false,
    limit_field: "max_completion_tokens",
    takes_reasoning: false,
    ..OTHER
};

static NAMED: [Service; 12] = [
    Service {
        vendor: Vendor::OpenAi,
        id: "openai",
        label: "OpenAI",
        protocol: Protocol::Responses,
        base_url: "https://api.openai.com/v1",
        key_url: Some("https://platform.openai.com/api-keys"),
        // Its list gives no window, and none has been smaller since GPT-4o.
        guessed_window: 128_000,
        guessed_reasons: Some(true),
        everyday_model: Some("-sol"),
        ..HOSTED
    },
    Service {
        vendor: Vendor::Anthropic,
        id: "anthropic",
        label: "Anthropic",
        protocol: Protocol::Anthropic,
        base_url: "https://api.anthropic.com",
        key_url: Some("https://platform.claude.com/settings/keys"),
        everyday_model: Some("sonnet"),
        ..HOSTED
    },
    Service {
        vendor: Vendor::Gemini,
        id: "gemini",
        label: "Google Gemini",
        protocol: Protocol::Gemini,
        base_url: "https://generativelanguage.googleapis.com",
        key_url: Some("https://aistudio.google.com/apikey"),
        everyday_model: Some("gemini-flash-latest"),
        ..HOSTED
    },
    Service {
        vendor: Vendor::OpenRouter,
        id: "openrouter",
        label: "OpenRouter",
        base_url: "https://openrouter.ai/api/v1",
        key_url: Some("https://openrouter.ai/settings/keys"),
        free_model: Some(":free"),
        everyday_model: Some("anthropic/claude-sonnet"),
        ..HOSTED
    },
    Service {
        vendor: Vendor::Groq,
        id: "groq",
        label: "Groq",
        base_url: "https://api.groq.com/openai/v1",
        key_url: Some("https://console.groq.com/keys"),
        everyday_model: Some("gpt-oss-120b"),
        ..HOSTED
    },
    Service {
        vendor: Vendor::Mistral,
        id: "mistral",
        label: "Mistral",
        base_url: "https://api.mistral.ai/v1",
        key_url: Some("https://console.mistral.ai/api-keys"),
        free_model: Some("ministral-14b-latest"),
        everyday_model: Some("mistral-medium-latest"),
        limit_field: "max_tokens",
        ..HOSTED
    },
    Service {
        vendor: Vendor::DeepSeek,
        id: "deepseek",
        label: "DeepSeek",
        base_url: "https://api.deepseek.com",
        key_url: Some("https://platform.deepseek.com/api_keys"),
        guessed_reasons: Some(true),
        everyday_model: Some("flash"),
        limit_field: "max_tokens",
        takes_reasoning: true,
        ..HOSTED
    },
    Service {
        vendor: Vendor::Xai,
        id: "xai",
        label: "xAI",
        base_url: "https://api.x.ai/v1",
        key_url: Some("https://console.x.ai"),
        everyday_model: Some("grok-4"),
        ..HOSTED
    },
    // Old versions ignore `truncate`, and its `/v1` API has no such switch.
    Service {
        vendor: Vendor::Ollama,
        id: "ollama",
        label: "Ollama",
        protocol: Protocol::Ollama,
        base_url: "http://127.0.0.1:11434",
        guessed_window: 4096,
        ..OTHER
    },
    Service {
        vendor: Vendor::LmStudio,
        id: "lm-studio",
        label: "LM Studio",
        base_url: "http://127.0.0.1:1234/v1",
        guessed_window: 4096,
        ..OTHER
    },
    Service {
        vendor: Vendor::LlamaServer,
        id: "llama-server",
        label: "llama-server",
        base_url: "http://127.0.0.1:9931/v1",
        may_cut_in_silence: false,
        ..OTHER
    },
    Service {
        vendor: Vendor::Vllm,
        id: "vllm",
        label: "vLLM",
        base_url: "http://127.0.0.1:8000/v1",
        may_cut_in_silence: false,
        ..OTHER
    },
];

impl Service {
    pub fn presets() -> &'static [Service] {
        &NAMED
    }

    pub fn named(id: &str) -> Option<&'static Service> {
        NAMED.iter().chain([&OTHER]).find(|service| service.id == id)
    }

    pub fn of(vendor: Vendor) -> &'static Service {
        NAMED.iter().find(|service| service.vendor == vendor).unwrap_or(&OTHER)
    }

    pub fn name(&self) -> ServiceName {
        ServiceName(if self.vendor == Vendor::Other { None } else { Some(self.label.to_owned()) })
    }

    /// Whether a company runs it, so that it needs a key and the catalog knows its models.
    pub fn is_hosted(&self) -> bool {
        self.key_url.is_some()
    }

    /// Whether each reply's reasoning must come back in every request that offers tools.
    pub fn demands_reasoning(&self) -> bool {
        self.vendor == Vendor::DeepSeek
    }

    /// A port proves nothing, so only hosted services are told by their address.
    pub(crate) fn at(address: &Url) -> &'static Service {
        let is_there = |service: &&Service| {
            service.is_hosted() && Url::parse(service.base_url).is_ok_and(|own| own.host() == address.host())
        };
        NAMED.iter().find(is_there).unwrap_or(&OTHER)
    }
}

impl Protocol {
    /// Where the protocol's own SDK goes when it is given no address.
    pub(crate) fn maker(self) -> &'static Service {
        Service::of(match self {
            Self::Chat | Self::Responses => Vendor::OpenAi,
            Self::Anthropic => Vendor::Anthropic,
            Self::Gemini => Vendor::Gemini,
            Self::Ollama => Vendor::Ollama,
        })
    }
}
