#include "NamedPipelines.h"

#include "tessera/Pipelines/Pipeline.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace tessera {
namespace {

/// The options that one stage reads, and no others.
class StageOptions : public PassPipelineOptions<StageOptions> {
public:
  explicit StageOptions(CompileStage stage) {
    for (const NamedOption &named : namedCompileOptions())
      if (named.stages & stage)
        std::visit([this, &named](auto field) { this->declare(named, field); }, named.field);
  }

  CompileOptions values() const {
    CompileOptions options;
    for (const auto &copy : copiers)
      copy(options);
    return options;
  }

private:
  template <typename T>
  void declare(const NamedOption &named, T CompileOptions::*field) {
    const auto option = std::make_shared<Option<T>>(*this, named.name, llvm::cl::desc(named.help),
                                                    llvm::cl::init(CompileOptions().*field));
    if constexpr (std::is_same_v<T, Reconfiguration>)
      for (const NamedReconfiguration &choice : kNamedReconfigurations)
        option->getParser().addLiteralOption(choice.name, choice.value, choice.help);
    copiers.emplace_back(
        [option, field](CompileOptions &options) { options.*field = option->getValue(); });
  }

  std::vector<std::function<void(CompileOptions &)>> copiers;
};

void registerStage(StringRef name, StringRef summary, CompileStage stage,
                   void (*addPasses)(OpPassManager &, const CompileOptions &)) {
  registerPassPipeline(
      name, summary,
      [=](OpPassManager &passes, StringRef text,
          function_ref<LogicalResult(const Twine &)> report) -> LogicalResult {
        if (const auto anchor = passes.getOpName();
            anchor && *anchor != ModuleOp::getOperationName())
          return report(name + " works on a whole design, not on each " + *anchor +
                        "; write builtin.module(" + name + ")");
        StageOptions options(stage);
        std::string complaint;
        llvm::raw_string_ostream os(complaint);
        if (failed(options.parseFromString(text, os)))
          return report(name + " cannot take the options '" + text + "'" +
                        (complaint.empty() ? "" : ": ") + StringRef(complaint).rtrim());
        // Passes on devices and on the module alternate, whatever the caller's way of nesting.
        const OpPassManager::Nesting nesting = passes.getNesting();
        passes.setNesting(OpPassManager::Nesting::Implicit);
        addPasses(passes, options.values());
        passes.setNesting(nesting);
        return success();
      },
      [stage](function_ref<void(const mlir::detail::PassOptions &)> show) {
        show(StageOptions(stage));
      });
}

} // namespace

void registerNamedPipelines() {
  registerStage("tessera-lower-to-physical",
                "Place, lower fifos and traces, allocate and route, as for physical.mlir",
                kToPhysical, addPhysicalPasses);
  registerStage("tessera-lower-sequences",
                "Lower the sequences of a physical design to the ops of an instruction stream",
                kSequenceLowering, [](OpPassManager &passes, const CompileOptions &options) {
                  addSequencePasses(passes, options);
                  addReconfigurationPasses(passes, options);
                });
}

} // namespace tessera
