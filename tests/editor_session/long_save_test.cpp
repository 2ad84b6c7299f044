// Saves that run while the editing goes on.

#include "session_fixture.hpp"

namespace zui::test {

TEST_CASE_METHOD(SessionFixture, "Edits made during a save stay unsaved") {
  REQUIRE(session.rename(ball, "Saved"));
  Scene copy = session.begin_save().value();
  REQUIRE(session.rename(ball, "Later"));
  drag(group, at(7)).commit();
  session.end_save({});

  copy.update();
  CHECK(outline(copy) == "Group .Crate Saved");
  CHECK(origin_of(copy, crate) == glm::dvec3(3, 0, 0));
  for (const std::size_t position : {3U, 2U, 1U, 0U}) {
    session.jump_to(position);
    CHECK(session.dirty() == (position != 1));
  }
}

TEST_CASE_METHOD(SessionFixture, "A save of a step that is replaced meanwhile cleans nothing") {
  REQUIRE(session.rename(ball, "Saved"));
  REQUIRE(session.begin_save());
  session.undo();
  CHECK(session.dirty());
  REQUIRE(session.rename(ball, "Instead"));
  session.end_save({});
  CHECK(session.dirty());
  session.undo();
  CHECK(session.dirty());
}

TEST_CASE_METHOD(SessionFixture, "The last save that succeeds is the saved state") {
  const bool first = GENERATE(true, false);
  const bool second = GENERATE(true, false);
  for (const char* name : {"One", "Two"}) {
    REQUIRE(session.rename(ball, name));
    REQUIRE(session.begin_save());
  }
  for (const bool written : {first, second}) session.end_save(written ? Result<>() : fail("full"));
  CHECK(last_message() == (first && second ? "" : "full"));
  for (const std::size_t position : {2U, 1U, 0U}) {
    session.jump_to(position);
    CHECK(session.dirty() == (position != (second ? 2U : first ? 1U : 0U)));
  }
}

TEST_CASE_METHOD(SessionFixture, "A save copies no preview, and does not begin in Play mode") {
  const TransformTransaction live = drag(ball, at(9));
  CHECK(session.begin_save().value().local(ball) == at(-3));
  session.end_save({});
  session.set_mode(EditorMode::Play);
  CHECK_FALSE(session.begin_save());
}

}  // namespace zui::test
