//! Facts that no model can guess, to plant in a chat. Model-written.

use serde_json::{Value, json};

use crate::conversations::{Question, text};

/// What the person says, what they ask later, and its answer. Every other question avoids the statement's words.
const FACTS: [[&str; 3]; 10] = [
    ["My locker code at the pool is 4817.", "What is my locker code?", "4817"],
    ["I can't eat hazelnuts, they make my throat swell.", "Which food am I allergic to?", "hazelnuts"],
    ["My dentist is called Dr Okafor.", "What is my dentist called?", "Okafor"],
    ["I grew up in Tartu and left when I was twenty.", "In which city did I spend my childhood?", "Tartu"],
    ["Our wifi password is plumtree.", "What is our wifi password?", "plumtree"],
    ["The landlord wants 1340 a month from now on.", "How much is my rent?", "1340"],
    ["I keep the spare key under the birdbath.", "Where do I keep the spare key?", "birdbath"],
    ["We adopted a kitten and named her Pimento.", "What is my cat called?", "Pimento"],
    ["My passport expires in 2041.", "In which year does my passport expire?", "2041"],
    ["I took up the bassoon last week.", "Which instrument am I learning?", "bassoon"],
];

/// Spreads them evenly over an Open WebUI export, each as an exchange of its own.
pub fn plant(export: &mut Value) -> Vec<Question> {
    let history = &mut export[0]["chat"]["history"];
    let mut id = text(&history["currentId"]).to_owned();
    let messages = &mut history["messages"];
    let mut from_the_person = Vec::new();
    while let Some(message) = messages.get(&id) {
        if message["role"] == "user" {
            from_the_person.push(id);
        }
        id = text(&message["parentId"]).to_owned();
    }
    let mut questions = Vec::new();
    for (index, [statement, question, answer]) in FACTS.into_iter().enumerate() {
        let next = &from_the_person[from_the_person.len() * (2 * index + 1) / (2 * FACTS.len())];
        for (role, content) in [("user", statement), ("assistant", "Noted.")] {
            let id = format!("planted-{index}-{role}");
            let (parent, time) = (&messages[next]["parentId"], &messages[next]["timestamp"]);
            messages[&id] =
                json!({ "id": id, "parentId": parent, "role": role, "content": content, "timestamp": time });
            messages[next]["parentId"] = id.into();
        }
        questions.push(Question {
            kind: "planted".to_owned(),
            text: question.to_owned(),
            evidence: vec![statement.to_owned()],
            answer: answer.to_owned(),
        });
    }
    questions
}
