use pdf_extract::{
    Dictionary, Document, EncryptionState, EncryptionVersion, Object, ObjectId, Permissions, Stream,
    dictionary,
};
use throughline_context::AttachmentContent;
use throughline_interchange::read_attachment;

use crate::attachments::{refusal, text_of};
use crate::harness::deflated_run;

pub const HELLO: &str = "BT /F 12 Tf 50 700 Td (Hello there) Tj ET";
/// The form that a page draws with `/X Do`.
const FORM: ObjectId = (100, 0);
const PAGES: ObjectId = (101, 0);

pub fn document(pages: &[&str]) -> Document {
    let mut document = Document::with_version("1.5");
    document.max_id = PAGES.0;
    let font = dictionary! {"Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica"};
    let resources = dictionary! {"Font" => dictionary! {"F" => font}, "XObject" => dictionary! {"X" => FORM}};
    let mut add_page = |commands: &&str| {
        let contents = document.add_object(Stream::new(Dictionary::new(), commands.as_bytes().to_vec()));
        Object::from(document.add_object(dictionary! {
            "Type" => "Page", "Parent" => PAGES, "Contents" => contents, "Resources" => resources.clone(),
        }))
    };
    let kids: Vec<Object> = pages.iter().map(&mut add_page).collect();
    let size: Vec<Object> = [0, 0, 595, 842].map(Object::from).to_vec();
    let tree =
        dictionary! {"Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids, "MediaBox" => size};
    document.objects.insert(PAGES, tree.into());
    let catalog = document.add_object(dictionary! {"Type" => "Catalog", "Pages" => PAGES});
    document.trailer.set("Root", catalog);
    document.trailer.set("ID", vec![Object::string_literal("id"), Object::string_literal("id")]);
    document
}

pub fn saved(mut document: Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

fn with_form(pages: &[&str], form: Dictionary, content: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut document = document(pages);
    document.objects.insert(FORM, Stream::new(form, content.into()).into());
    saved(document)
}

fn locked(user_password: &str) -> Vec<u8> {
    let mut document = document(&[HELLO]);
    let (owner_password, permissions) = ("owner", Permissions::empty());
    let version = EncryptionVersion::V2 {
        document: &document,
        owner_password,
        user_password,
        key_length: 128,
        permissions,
    };
    let state = EncryptionState::try_from(version).unwrap();
    document.encrypt(&state).unwrap();
    saved(document)
}

#[test]
fn pages_and_forms_give_their_text() {
    assert_eq!(text_of(with_form(&[HELLO, "/X Do"], Dictionary::new(), HELLO)), "Hello there\n\nHello there");
    let mut packed = document(&[&format!("{HELLO}{}", " ".repeat(500))]);
    packed.compress();
    assert_eq!(text_of(saved(packed)), "Hello there");
}

#[test]
fn scanned_locked_and_damaged_files_each_say_so() {
    assert!(refusal(with_form(&["/X Do"], dictionary! {"Subtype" => "Image"}, HELLO)).contains("scanned"));
    assert!(refusal(locked("secret")).contains("locked with a password"));
    assert!(refusal(&saved(document(&[HELLO]))[..200]).contains("PDF is damaged"));
    assert_eq!(text_of(locked("")), "Hello there");
}

#[test]
fn a_page_on_which_the_parser_panics_is_named() {
    let unknown_font = HELLO.replace("/F", "/Unknown");
    assert_eq!(
        text_of(saved(document(&[&unknown_font, HELLO]))),
        "[Page 1 could not be read.]\n\nHello there"
    );
}

#[test]
fn a_page_of_a_million_short_commands_is_named() {
    let crowded = format!("{HELLO}{}", " q Q".repeat(550_000));
    assert_eq!(text_of(saved(document(&[&crowded, HELLO]))), "[Page 1 could not be read.]\n\nHello there");
}

#[test]
fn loops_do_not_overflow_the_stack() {
    let drawing_itself = with_form(&[HELLO, "/X Do"], Dictionary::new(), "/X Do");
    assert_eq!(text_of(drawing_itself), "Hello there\n\n[Page 2 could not be read.]");

    let mut own_parent = document(&[HELLO]);
    let tree = own_parent.get_dictionary_mut(PAGES).unwrap();
    tree.set("Parent", PAGES);
    tree.remove(b"MediaBox");
    assert!(refusal(saved(own_parent)).contains("PDF is damaged"));
}

#[test]
fn a_stream_that_unpacks_without_end_is_refused() {
    let bomb = [&b"\x78\x9C"[..], &deflated_run(b' ', 300)].concat();
    let in_a_form = with_form(&["/X Do"], dictionary! {"Filter" => "FlateDecode"}, bomb.clone());
    let in_the_index = [&b"%PDF-1.5\n1 0 obj <</Type/XRef/Filter/FlateDecode>> stream\n"[..], &bomb].concat();
    for pdf in [in_a_form, in_the_index] {
        assert!(refusal(pdf).contains("unpacks to more than 256 MB"));
    }
}

#[test]
fn each_page_has_its_start_even_an_empty_one() {
    let pdf = saved(document(&["", HELLO, "", &HELLO.replace("/F", "/Unknown"), HELLO, ""]));
    let text = "Hello there\n\n[Page 4 could not be read.]\n\nHello there".to_owned();
    let expected = AttachmentContent::Document { text, pages: vec![0, 0, 13, 13, 42, 53] };
    assert_eq!(read_attachment("a", pdf).unwrap().0.content, expected);
}
