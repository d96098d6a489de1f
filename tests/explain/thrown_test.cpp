#include "explain/thrown.h"

#include <gmock/gmock.h>

namespace classlint::test {
namespace {

using testing::ElementsAre;

/// Each exception as "type: message @class.method".
std::vector<std::string> parse(StringRef log) {
  std::vector<std::string> found;
  for (const Thrown& thrown : parseLog(log)) {
    found.push_back(thrown.type + ": " + thrown.message);
    for (const Thrown::Frame& frame : thrown.frames) found.back() += " @" + frame.className + "." + frame.method;
  }
  return found;
}

TEST(ParseLog, ReadsOneTraceHoweverItWasLogged) {
  for (const char* log : {
           "Exception in thread \"main\" java.lang.NoSuchFieldError: size\n\tat c.Main.<init>(Main.java:3)\n",
           "java.lang.NoSuchFieldError: size\r\n\r\n    at app//c.Main.<init>(Main.java:3) ~[app.jar:1.0]\r\n",
           // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one log, too long for a line.
           "web_1 | 12:00 ERROR [stderr] (t-1) java.lang.NoSuchFieldError: size\nweb_1 | 12:00 ERROR [stderr] (t-1) "
           "\tat "
           "deployment.a.war//c.Main.<init>(Unknown Source)",
           "\x1b[31mjava.lang.NoSuchFieldError\x1b[0m: size\n\x1b[1mat\x1b[m c.Main.<init>(\x1b[1mMain.java:3\x1b[m)",
           R"({"stack": "java.lang.NoSuchFieldError: size\n\tat c.Main.\u003cinit\u003e(Main.java:3)\n"})",
           "in\xc2\xa0java.lang.NoSuchFieldError:\xc2\xa0size\nat c.Main.<init>(Main.java:3)",
           "host app[7]: java.lang.NoSuchFieldError: size#012#011at c.Main.<init>(Main.java:3)",
           "java.lang.NoSuchFieldError: size at c.Main.<init>(Main.java:3)",
       }) {
    EXPECT_THAT(parse(log), ElementsAre("java.lang.NoSuchFieldError: size @c.Main.<init>")) << log;
  }
}

TEST(ParseLog, FollowsCausesAndNestedMessages) {
  EXPECT_THAT(parse("o.BeanException: failed; nested exception is java.lang.NoClassDefFoundError: p/OopsException\n"
                    "\tat c.A.a(A.java:1)\n"
                    "Caused by: java.lang.ClassNotFoundException: p.OopsException\n"
                    "\tat java.base/java.net.URLClassLoader.findClass(URLClassLoader.java:1)\n\t... 3 more\n"),
              ElementsAre("o.BeanException: failed; nested exception is",
                          "java.lang.NoClassDefFoundError: p/OopsException @c.A.a",
                          "java.lang.ClassNotFoundException: p.OopsException @java.net.URLClassLoader.findClass"));
}

TEST(ParseLog, KeepsOneOfARepeatedTrace) {
  const std::string trace = "java.lang.AbstractMethodError\n\tat c.A.a(A.java:1)\n";
  EXPECT_THAT(parse("java.lang.AbstractMethodError\n" + trace + trace),
              ElementsAre("java.lang.AbstractMethodError:  @c.A.a"));
}

TEST(ParseLog, FindsNothingInProse) {
  EXPECT_THAT(parse("Error: started at 12:00 (UTC)\nno Exception here\n\tat c.A.a(A.java:1)"), testing::IsEmpty());
}

}  // namespace
}  // namespace classlint::test
