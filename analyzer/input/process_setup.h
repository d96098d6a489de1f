#pragma once

namespace classlint {

/// Sets up the whole process for reading archives, so it is for main to call, before any thread starts. A file that is
/// truncated during the run then ends it with a message and `failureStatus`.
void prepareProcessForArchives(int failureStatus);

}  // namespace classlint
