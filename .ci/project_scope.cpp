// A clang-tidy plugin that keeps every check out of system headers.
//
// clang-tidy 19 matches each check against all of the standard library, Catch2 and the rest, and
// then discards what it finds there. That is most of its time.

#include <vector>

#include <clang-tidy/ClangTidyCheck.h>
#include <clang-tidy/ClangTidyModule.h>
#include <clang-tidy/ClangTidyModuleRegistry.h>

namespace {

using clang::ast_matchers::MatchFinder;

class ProjectScope : public clang::tidy::ClangTidyCheck {
 public:
  using ClangTidyCheck::ClangTidyCheck;

  // The translation unit is matched before any of its declarations is visited.
  void registerMatchers(MatchFinder* finder) override {
    finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }

  void check(const MatchFinder::MatchResult& result) override {
    std::vector<clang::Decl*> scope;
    for (clang::Decl* declaration : result.Context->getTranslationUnitDecl()->decls()) {
      const clang::SourceLocation place = declaration->getLocation();
      if (place.isValid() && !result.SourceManager->isInSystemHeader(place)) {
        scope.push_back(declaration);
      }
    }
    result.Context->setTraversalScope(scope);
  }
};

class Module : public clang::tidy::ClangTidyModule {
 public:
  void addCheckFactories(clang::tidy::ClangTidyCheckFactories& factories) override {
    factories.registerCheck<ProjectScope>("zui-project-scope");
  }
};

const clang::tidy::ClangTidyModuleRegistry::Add<Module> registration("zui", "ZUI's lint scope");

}  // namespace
