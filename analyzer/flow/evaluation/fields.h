#pragma once

#include "analyzer/flow/evaluation/value.h"

namespace classlint::flow {

/// What fields hold, from the assignments evaluated so far. A static final field has its value. Any other is known
/// only where it keeps the answer to a test, as a flag does: code that was not evaluated may assign it too.
class Fields {
 public:
  struct Assignment {
    Member field;
    Value value;
    TestId region;  ///< The test that this assignment runs because of.
    bool inInitializer = false;
    bool isFlag = false;      ///< A boolean or a Boolean.
    bool isOptional = false;  ///< A branch that is no test can leave the field null.
  };
  void assign(const Assignment& assignment);
  /// An assignment that `test` keeps from running.
  void skip(const Member& field, TestId test);
  /// Reflection has found it by its name.
  void expose(const Member& field) { historyOf(field).isExposed = true; }

  [[nodiscard]] Value read(const Member& field, const Symbol& symbol) const;
  /// Whether its initializer gives a static boolean `false`, and nothing has given it anything else.
  [[nodiscard]] bool isSwitchedOff(const Member& field) const;

 private:
  struct History {
    std::optional<Value> tested;   ///< Of values that depend on a test.
    std::optional<Value> initial;  ///< Of the others, in initializers,
    std::optional<Value> later;    ///< and elsewhere.
    TestId skippedBy;
    bool testedLater = false;
    bool mayStayDefault = false;
    bool isExposed = false;
  };
  [[nodiscard]] const History* find(const Member& field) const;
  History& historyOf(const Member& field);

  Arena arena_;
  std::vector<History**> histories_;  ///< By Class::id, then by field. Null where there is none.
};

/// For each field of a class, whether the class assigns it on first use and nowhere else.
SmallVector<bool, 32> findLazyFields(const ClassBody& body, const MemberTable& fields);

}  // namespace classlint::flow
