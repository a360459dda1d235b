#pragma once

#include "tessera/Compiler/Compile.h"

namespace tessera {

/// The diagnostics of one call: kept for its result, and handed on as they arise.
class Transcript {
public:
  explicit Transcript(const DesignRequest &request)
      : handler([this, &request](const Message &message) {
          messages.push_back(message);
          if (request.onDiagnostic)
            request.onDiagnostic(message);
        }) {}
  Transcript(const Transcript &) = delete;
  Transcript &operator=(const Transcript &) = delete;

  bool hasError() const {
    return llvm::any_of(messages,
                        [](const Message &each) { return each.severity == Severity::Error; });
  }

  std::vector<Message> messages;
  const MessageHandler handler;
};

} // namespace tessera
