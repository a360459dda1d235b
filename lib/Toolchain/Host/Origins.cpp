#include "Origins.h"

#include "tessera/Cores/Host/Symbols.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/Operator.h"

namespace tessera::host {
using namespace llvm;

Origins::Origins(Module &module) : module(module) {
  IRBuilder<> builder(module.getContext());
  unknown = {builder.getInt64(1ULL << 61), builder.getInt64(1ULL << 62), builder.getInt32(0),
             Constant::getNullValue(builder.getPtrTy())};
  for (int number = 0; Value *buffer = module.getNamedGlobal(bufferSymbol(number)); ++number)
    bufferNumbers[buffer] = number + 1;
}

Origin Origins::of(Value *value, ArrayRef<unsigned> path) {
  const Key key(value, path);
  if (const auto entry = known.find(key); entry != known.end())
    return entry->second;
  const Origin origin = derive(value, path);
  return known[key] = origin;
}

Origin Origins::derive(Value *value, ArrayRef<unsigned> path) {
  IRBuilder<> builder(module.getContext());
  if (auto *instruction = dyn_cast<Instruction>(value))
    builder.SetInsertPoint(instruction);
  if (auto *global = dyn_cast<GlobalVariable>(value))
    return ofGlobal(*global);
  if (auto *local = dyn_cast<AllocaInst>(value)) {
    const uint64_t each = module.getDataLayout().getTypeAllocSize(local->getAllocatedType());
    Value *count = builder.CreateZExtOrTrunc(local->getArraySize(), builder.getInt64Ty());
    return {builder.getInt64(0), builder.CreateMul(count, builder.getInt64(each)), unknown.buffer,
            unknown.name};
  }
  if (auto *step = dyn_cast<GEPOperator>(value)) {
    Origin origin = of(step->getPointerOperand());
    origin.offset = builder.CreateAdd(origin.offset, emitGEPOffset(&builder, module.getDataLayout(),
                                                                   step, /*NoAssumptions=*/true));
    return origin;
  }
  if (auto *part = dyn_cast<ExtractValueInst>(value)) {
    SmallVector<unsigned> longer(part->getIndices());
    append_range(longer, path);
    return of(part->getAggregateOperand(), longer);
  }
  if (auto *whole = dyn_cast<InsertValueInst>(value))
    return path.take_front(whole->getNumIndices()) == whole->getIndices()
               ? of(whole->getInsertedValueOperand(), path.drop_front(whole->getNumIndices()))
               : of(whole->getAggregateOperand(), path);
  if (auto *whole = dyn_cast<ConstantAggregate>(value); whole && !path.empty())
    return of(whole->getOperand(path.front()), path.drop_front());
  if (auto *choice = dyn_cast<SelectInst>(value)) {
    Origin chosen = of(choice->getTrueValue(), path);
    Origin other = of(choice->getFalseValue(), path);
    for (auto [mine, theirs] : zip(chosen.fields(), other.fields()))
      if (*mine != *theirs)
        *mine = builder.CreateSelect(choice->getCondition(), *mine, *theirs);
    return chosen;
  }
  if (auto *phi = dyn_cast<PHINode>(value))
    return ofPhi(*phi, path);
  if (auto *argument = dyn_cast<Argument>(value))
    return ofArgument(*argument, path);
  auto *call = dyn_cast<CallInst>(value);
  return call ? ofResult(*call, path) : unknown;
}

Origin Origins::ofGlobal(GlobalVariable &global) {
  IRBuilder<> builder(module.getContext());
  const int buffer = bufferNumbers.lookup(&global);
  return {builder.getInt64(0),
          builder.getInt64(module.getDataLayout().getTypeAllocSize(global.getValueType())),
          builder.getInt32(buffer),
          buffer ? unknown.name : builder.CreateGlobalString(global.getName(), "", 0, &module)};
}

Origin Origins::ofPhi(PHINode &phi, ArrayRef<unsigned> path) {
  IRBuilder<> builder(&phi);
  Origin merged = unknown;
  for (Value **field : merged.fields())
    *field = builder.CreatePHI((*field)->getType(), phi.getNumIncomingValues());
  known[Key(&phi, path)] = merged;
  for (auto [value, block] : zip(phi.incoming_values(), phi.blocks())) {
    Origin incoming = of(value, path);
    for (auto [field, part] : zip(merged.fields(), incoming.fields()))
      cast<PHINode>(*field)->addIncoming(*part, block);
  }
  return merged;
}

Origin Origins::ofArgument(Argument &argument, ArrayRef<unsigned> path) {
  Function &function = *argument.getParent();
  if (function.hasAddressTaken())
    return unknown;
  GlobalVariable *slot = createSlot();
  const Origin received = known[Key(&argument, path)] = restore(slot, &function.front().front());
  for (User *user : function.users())
    save(of(cast<CallInst>(user)->getArgOperand(argument.getArgNo()), path), slot,
         cast<CallInst>(user));
  return received;
}

Origin Origins::ofResult(CallInst &call, ArrayRef<unsigned> path) {
  Function *callee = call.getCalledFunction();
  if (!callee || callee->isDeclaration())
    return unknown;
  const auto [entry, isNew] = resultSlots.try_emplace(Key(callee, path));
  if (isNew)
    entry->second = createSlot();
  const Origin received = known[Key(&call, path)] = restore(entry->second, call.getNextNode());
  if (isNew)
    for (BasicBlock &block : *callee)
      if (auto *exit = dyn_cast<ReturnInst>(block.getTerminator()))
        save(of(exit->getReturnValue(), path), entry->second, exit);
  return received;
}

GlobalVariable *Origins::createSlot() {
  Constant *initial = ConstantStruct::getAnon(
      map_to_vector(unknown.fields(), [](Value **field) { return cast<Constant>(*field); }));
  return new GlobalVariable(module, initial->getType(), /*isConstant=*/false,
                            GlobalValue::PrivateLinkage, initial);
}

void Origins::save(Origin origin, GlobalVariable *slot, Instruction *before) {
  IRBuilder<> builder(before);
  for (auto [index, field] : enumerate(origin.fields()))
    builder.CreateStore(*field, builder.CreateStructGEP(slot->getValueType(), slot, index));
}

Origin Origins::restore(GlobalVariable *slot, Instruction *before) {
  IRBuilder<> builder(before);
  Type *type = slot->getValueType();
  Origin origin{};
  for (auto [index, field] : enumerate(origin.fields()))
    *field = builder.CreateLoad(type->getStructElementType(index),
                                builder.CreateStructGEP(type, slot, index));
  return origin;
}

} // namespace tessera::host
