#include "TimelineFile.h"

#include "Failure.h"
#include "Printing.h"
#include "tessera/Runtime/Timeline.h"

#include "llvm/Support/FileSystem.h"

#include <bit>
#include <set>

namespace tessera::runtime {
namespace {

struct OpenTimelines {
  std::mutex mutex;
  std::set<TimelineFile *> files;
  unsigned made = 0;
};

/// Never destroyed, since a host's static contexts may end after any static of ours.
OpenTimelines &openTimelines() {
  static auto *open = new OpenTimelines;
  return *open;
}

/// writeFile would put LLVM's signal handlers in place of the host program's.
llvm::Error replaceFile(const std::string &path, llvm::StringRef content) {
  namespace fs = llvm::sys::fs;
  llvm::SmallString<16> suffix;
  fs::createUniquePath(".%%%%%%%%.tmp", suffix, /*MakeAbsolute=*/false);
  const std::string draft = path + suffix.c_str();
  std::error_code problem;
  llvm::raw_fd_ostream os(draft, problem);
  if (!problem) {
    os << content;
    os.close();
    problem = os.has_error() ? os.error() : fs::rename(draft, path);
    os.clear_error();
  }
  if (!problem)
    return llvm::Error::success();
  (void)fs::remove(draft);
  return makeError("cannot write '{0}': {1}", path, problem.message());
}

} // namespace

TimelineFile::TimelineFile(llvm::StringRef requestedPath, const Program &program,
                           std::mutex &launching)
    : path(requestedPath), program(program), launching(launching) {
  OpenTimelines &open = openTimelines();
  const std::scoped_lock lock(open.mutex);
  if (open.made > 0)
    path.insert(path.rfind('.'), "." + std::to_string(open.made + 1));
  if (llvm::Error error = replaceFile(path, timelineOf(recorder, program)))
    fail("TESSERA_TRACE: {0}", llvm::toString(std::move(error)));
  if (++open.made == 1)
    std::atexit(saveAllAtExit);
  open.files.insert(this);
}

TimelineFile::~TimelineFile() {
  OpenTimelines &open = openTimelines();
  const std::scoped_lock lock(open.mutex);
  open.files.erase(this);
  save();
}

void TimelineFile::saveAllAtExit() {
  OpenTimelines &open = openTimelines();
  const std::scoped_lock lock(open.mutex);
  for (TimelineFile *file : open.files)
    if (const std::unique_lock idle(file->launching, std::try_to_lock); idle)
      file->save();
}

void TimelineFile::endLaunch() {
  if (std::has_single_bit(++launches))
    save();
}

void TimelineFile::save() {
  if (std::exchange(savedLaunches, launches) == launches)
    return;
  if (llvm::Error error = replaceFile(path, timelineOf(recorder, program)))
    print("tessera: error: TESSERA_TRACE: " + llvm::toString(std::move(error)) + "\n");
}

} // namespace tessera::runtime
