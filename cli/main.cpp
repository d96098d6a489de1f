// The process around a command. command.cpp lists the commands; check.cpp is the one to read first.
#include <csignal>
#include <cstdlib>
#include <exception>

#include <llvm/Support/Compiler.h>
#include <llvm/Support/Signals.h>

#include "analyzer/input/process_setup.h"
#include "cli/context.h"

namespace classlint {
namespace {

constexpr size_t kOutputBuffer = 1 << 16;

[[noreturn]] void exitForWantOfMemory() {
  // Unbuffered, so it needs no memory itself.
  llvm::errs() << "classlint: error: out of memory\n";
  llvm::sys::RunInterruptHandlers();  // They remove a report that is half written.
  std::_Exit(static_cast<int>(Exit::Trouble));
}

/// oneTBB throws when it gets no memory, or no thread.
[[noreturn]] void exitOnException() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
  } catch (const std::bad_alloc&) {
    exitForWantOfMemory();
  } catch (const std::exception& error) {
    llvm::errs() << "classlint: error: " << error.what() << '\n';
    std::_Exit(static_cast<int>(Exit::Trouble));
  }
  std::abort();
}

void prepareProcess() {
  std::set_new_handler(exitForWantOfMemory);
  std::set_terminate(exitOnException);
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { exitForWantOfMemory(); });
#ifdef SIGPIPE
  // `classlint check | head` still ends with the verdict.
  std::signal(SIGPIPE, SIG_IGN);
#endif
#ifdef SIGXFSZ
  // Past a quota on file sizes, a write fails as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  prepareProcessForArchives(static_cast<int>(Exit::Trouble));
  llvm::outs().SetBufferSize(kOutputBuffer);
}

/// A report that was cut short must not pass for a whole one, unless its reader chose to stop.
Exit checkOutput(Exit status) {
  const std::error_code error = llvm::outs().error();
  if (error && error != std::errc::broken_pipe) {
    llvm::errs() << "classlint: error: cannot write to standard output: " << error.message() << '\n';
    status = Exit::Trouble;
  }
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return status;
}

}  // namespace
}  // namespace classlint

int main(int argc, char** argv) {
  using namespace classlint;
  prepareProcess();
  Context context(llvm::outs(), llvm::errs());
  const int status = static_cast<int>(checkOutput(runCommandLine(context, {argv + 1, argv + argc})));
  // Freeing a large analysis takes time and gains nothing, except under a tool that looks for leaks.
  if (!LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD) std::_Exit(status);
  return status;
}
