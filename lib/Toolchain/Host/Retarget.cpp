#include "Retarget.h"

#include "Divisions.h"
#include "tessera/Cores/Host/Abi.h"
#include "tessera/Device/Device.h"
#include "tessera/Support/Error.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Host.h"

namespace tessera::host {
namespace {

/// `llvm.<arch>.NAME` is carried out by `host.NAME`, in terms of tessera/abi.h.
constexpr llvm::StringLiteral kIntrinsics = R"(
declare void @__tessera_acquire(i32, i32)
declare void @__tessera_release(i32, i32)
declare void @__tessera_put_stream(i32, i32)
declare i64 @__tessera_get_stream()
declare void @__tessera_put_cascade(ptr)
declare void @__tessera_get_cascade(ptr)
declare void @__tessera_event(i32)
declare void @__tessera_debug(i32)

define internal void @host.acquire(i32 %lock, i32 %value) alwaysinline {
  call void @__tessera_acquire(i32 %lock, i32 %value)
  ret void
}
define internal void @host.release(i32 %lock, i32 %value) alwaysinline {
  call void @__tessera_release(i32 %lock, i32 %value)
  ret void
}
define internal void @host.put.ms(i32 %word, i32 %last) alwaysinline {
  call void @__tessera_put_stream(i32 %word, i32 %last)
  ret void
}
define internal { i32, i32 } @host.get.ss() alwaysinline {
  %beat = call i64 @__tessera_get_stream()
  %word = trunc i64 %beat to i32
  %high = lshr i64 %beat, 32
  %status = trunc i64 %high to i32
  %half = insertvalue { i32, i32 } poison, i32 %word, 0
  %both = insertvalue { i32, i32 } %half, i32 %status, 1
  ret { i32, i32 } %both
}
define internal void @host.mcd.write.vec(<16 x i32> %words, i32 %enable) alwaysinline {
  %slot = alloca <16 x i32>
  store <16 x i32> %words, ptr %slot
  call void @__tessera_put_cascade(ptr %slot)
  ret void
}
define internal <16 x i32> @host.scd.read.vec(i32 %enable) alwaysinline {
  %slot = alloca <16 x i32>
  call void @__tessera_get_cascade(ptr %slot)
  %words = load <16 x i32>, ptr %slot
  ret <16 x i32> %words
}
define internal void @host.event(i32 %which) alwaysinline {
  call void @__tessera_event(i32 %which)
  ret void
}
define internal void @host.debug_i32(i32 %value) alwaysinline {
  call void @__tessera_debug(i32 %value)
  ret void
}
)";

llvm::Error replaceIntrinsics(llvm::Module &module) {
  llvm::SMDiagnostic diagnostic;
  if (llvm::parseAssemblyInto({kIntrinsics, "intrinsics"}, &module, nullptr, diagnostic))
    return makeError("the program uses a name that the simulator keeps for itself: {0}",
                     diagnostic.getMessage());
  for (llvm::Function &function : llvm::make_early_inc_range(module)) {
    llvm::StringRef name = function.getName();
    if (name.consume_front("llvm.aie"))
      name = name.split('.').second;
    else if (name != "debug_i32" || !function.isDeclaration())
      continue;
    llvm::Function *host = module.getFunction(("host." + name).str());
    if (!host || host->getFunctionType() != function.getFunctionType())
      return makeError("the simulator does not have the intrinsic '{0}'", function.getName());
    function.replaceAllUsesWith(host);
    function.eraseFromParent();
  }
  return llvm::Error::success();
}

void defineStub(llvm::Function &function) {
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(function.getContext(), "", &function));
  if (function.getReturnType()->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(llvm::Constant::getNullValue(function.getReturnType()));
}

} // namespace

Arch archOfCore(const llvm::Module &module) {
  for (const Device &device : Device::all())
    if (device.archSpec().triple == module.getTargetTriple().str())
      return device.arch;
  return Arch::AIE2;
}

llvm::Error retargetToHost(llvm::Module &module, llvm::ArrayRef<std::string> stubs) {
  for (const std::string &name : stubs)
    if (llvm::Function *function = module.getFunction(name); function && function->isDeclaration())
      defineStub(*function);
  if (llvm::Error error = replaceIntrinsics(module))
    return error;
  module.setTargetTriple(llvm::Triple(llvm::sys::getProcessTriple()));
  module.setPICLevel(llvm::PICLevel::BigPIC);
  // A design may place a buffer at any address, so nothing is assumed of it.
  for (llvm::GlobalVariable &global : module.globals())
    if (global.isDeclaration())
      global.setAlignment(llvm::Align(1));
  return llvm::Error::success();
}

void relaxAssumptions(llvm::Module &module) {
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    for (llvm::Argument &argument : function.args()) {
      argument.removeAttr(llvm::Attribute::SExt);
      argument.removeAttr(llvm::Attribute::ZExt);
    }
  }
  divideLikeCore(module);
}

} // namespace tessera::host
