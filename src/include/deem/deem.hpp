/* deem for C++17: owners, lambdas and ranges over the C API, whose comments give the details.
 *
 * - deem_world_set_tag(world, ...) is world.set_tag(...). Constants and plain structs keep their C
 *   names, and `handle()` gives an object's C pointer.
 * - Owners move, but are not copied. One that was moved from, or never made, is empty.
 * - What can fail gives a Result. Nothing here needs exceptions or RTTI.
 * - A range borrows from its object, and lasts as long as the items that the C API would give.
 *   An owner that is a temporary lends nothing.
 * - An exception that leaves a callback is caught, and told to the registry's log. */
#ifndef DEEM_DEEM_HPP
#define DEEM_DEEM_HPP

#include <deem/deem.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

struct deem_studio;
struct deem_studio_desc;

namespace deem {

/* ---- Results ---- */

namespace detail {
[[noreturn]] inline void abort_for(const char *what, const char *why) {
    (void)std::fprintf(stderr, "deem: %s: %s\n", what, why);
    (void)std::fflush(stderr);
    std::abort();
}
} // namespace detail

template <class T = void> class Result;

/* How a call went. It is true on success. */
template <> class Result<void> {
  public:
    Result(deem_status code = DEEM_OK) : status_(code) {}

    bool ok() const { return status_ == DEEM_OK; }
    explicit operator bool() const { return ok(); }
    deem_status status() const { return status_; }
    /* The status in words. A world's `error` has the details. */
    const char *message() const { return deem_status_text(status_); }

  private:
    deem_status status_;
};

/* A value, or why there is none. Taking one that is not there prints the status and aborts. */
template <class T> class [[nodiscard]] Result : public Result<> {
  public:
    Result(deem_status code, T value) : Result<>(code), value_(std::move(value)) {}

    explicit operator bool() const {
        static_assert(!std::is_same_v<T, bool>, "say which bool you mean: ok() or value_or(false)");
        return ok();
    }
    T value_or(T fallback) const { return ok() ? value_ : fallback; }
    T &operator*() & { return insist(), value_; }
    const T &operator*() const & { return insist(), value_; }
    T operator*() && { return insist(), std::move(value_); }
    T *operator->() & { return &**this; }
    const T *operator->() const & { return &**this; }
    T *operator->() && {
        static_assert(std::is_copy_constructible_v<T>, "keep an owner in a variable to use it");
        return &**this;
    }

  private:
    void insist() const {
        if (!ok()) detail::abort_for("a Result has no value", message());
    }
    T value_;
};

/* ---- Values ---- */

/* A deem_name, which text converts to. Keep one in a constant to hash its text only once. */
struct Name {
    deem_name handle = 0;

    Name() = default;
    explicit Name(deem_name name) : handle(name) {}
    Name(const char *text) : handle(deem_name_of(text)) {}
    Name(const std::string &text) : Name(text.c_str()) {}
    operator deem_name() const { return handle; }
};

namespace detail {
template <class A, class B>
constexpr bool compares_as_name = std::is_same_v<A, Name> &&std::is_convertible_v<B, Name>;
template <class A, class B>
using IfNames = std::enable_if_t<compares_as_name<A, B> || compares_as_name<B, A>, bool>;
} // namespace detail

/* One side may be text. They are templates so that the 0 of `name == 0` is not taken for text. */
template <class A, class B> detail::IfNames<A, B> operator==(const A &a, const B &b) {
    return Name(a).handle == Name(b).handle;
}
template <class A, class B> detail::IfNames<A, B> operator!=(const A &a, const B &b) {
    return Name(a).handle != Name(b).handle;
}

/* A deem_entity, as a type that no number is mistaken for. `{}` is none. */
struct Entity {
    deem_entity handle = 0;

    Entity() = default;
    explicit Entity(deem_entity entity) : handle(entity) {}
    operator deem_entity() const { return handle; }

    friend bool operator==(Entity a, Entity b) { return a.handle == b.handle; }
    friend bool operator!=(Entity a, Entity b) { return a.handle != b.handle; }
};

struct Vec3 {
    float x = 0, y = 0, z = 0;

    Vec3() = default;
    Vec3(float across, float up, float along) : x(across), y(up), z(along) {}
    Vec3(const float (&xyz)[3]) : x(xyz[0]), y(xyz[1]), z(xyz[2]) {}
    void copy_to(float *xyz) const { xyz[0] = x, xyz[1] = y, xyz[2] = z; }
};

/* A snapshot, a trace or a packed project. */
using Bytes = std::vector<char>;

/* Lets a C++ type stand for one of deem's. Specialise it for your engine's vector, for example. */
template <class T> struct Convert;

template <> struct Convert<bool> {
    static constexpr deem_type type = DEEM_BOOL;
    static bool read(const deem_value &from) { return from.integer != 0; }
    static void write(bool truth, deem_value &to) { to.integer = truth; }
};

template <> struct Convert<int32_t> {
    static constexpr deem_type type = DEEM_INT;
    static int32_t read(const deem_value &from) { return from.integer; }
    static void write(int32_t integer, deem_value &to) { to.integer = integer; }
};

template <> struct Convert<float> {
    static constexpr deem_type type = DEEM_FLOAT;
    static float read(const deem_value &from) {
        return from.type == DEEM_INT ? static_cast<float>(from.integer) : from.number;
    }
    static void write(float number, deem_value &to) { to.number = number; }
};

template <> struct Convert<double> : Convert<float> {
    static void write(double number, deem_value &to) { to.number = static_cast<float>(number); }
};

template <> struct Convert<Vec3> {
    static constexpr deem_type type = DEEM_VEC3;
    static Vec3 read(const deem_value &from) { return from.vector; }
    static void write(Vec3 point, deem_value &to) { point.copy_to(to.vector); }
};

template <> struct Convert<Entity> {
    static constexpr deem_type type = DEEM_ENTITY;
    static Entity read(const deem_value &from) { return Entity(from.entity); }
    static void write(Entity entity, deem_value &to) { to.entity = entity; }
};

/* An enum's value, or a table's row. */
template <> struct Convert<Name> {
    static constexpr deem_type type = DEEM_ENUM;
    static Name read(const deem_value &from) {
        return from.type == DEEM_ENUM && from.name ? Name(from.name) : Name(from.text);
    }
    static void write(Name name, deem_value &to) { to.name = name; }
};

template <> struct Convert<const char *> {
    static constexpr deem_type type = DEEM_STRING;
    static const char *read(const deem_value &from) { return from.text ? from.text : ""; }
    static void write(const char *text, deem_value &to) { to.text = text; }
};

template <> struct Convert<std::string> : Convert<const char *> {
    static void write(const std::string &text, deem_value &to) { to.text = text.c_str(); }
};

/* It can only be read, as it need not end in NUL. */
template <> struct Convert<std::string_view> : Convert<const char *> {
    static void write() = delete;
};

/* A value of any type. It borrows its text, so a temporary string cannot become one. */
struct Value : deem_value {
    Value() : deem_value() {}
    Value(const deem_value &value) : deem_value(value) {}
    template <class T, class Kind = Convert<std::decay_t<const T>>, deem_type = Kind::type>
    Value(const T &value) : deem_value() {
        type = Kind::type;
        Kind::write(value, *this);
    }
    template <class T,
              std::enable_if_t<std::is_class_v<T> && Convert<T>::type == DEEM_STRING, int> = 0>
    Value(const T &&temporary_text) = delete;

    /* DEEM_ERROR_TYPE for another type. An int reads as a float, and names and text as either. */
    template <class T> Result<T> as() const {
        if constexpr (std::is_same_v<T, Value>) {
            return {DEEM_OK, *this};
        } else {
            if (!reads_as(Convert<T>::type)) return {DEEM_ERROR_TYPE, T()};
            return {DEEM_OK, T(Convert<T>::read(*this))};
        }
    }

  private:
    bool reads_as(deem_type wanted) const {
        if (type == DEEM_ENUM || type == DEEM_STRING)
            return wanted == DEEM_ENUM || wanted == DEEM_STRING;
        return type == wanted || (type == DEEM_INT && wanted == DEEM_FLOAT);
    }
};

namespace detail {
/* A Value that is only passed to a call, which a temporary string outlasts. */
struct Passed : Value {
    Passed() = default;
    template <class T, class = std::enable_if_t<std::is_convertible_v<const T &, Value>>>
    Passed(const T &value) : Value(value) {}
};
} // namespace detail

/* Arrays of these are handed to C as they are. */
static_assert(sizeof(Value) == sizeof(deem_value) && sizeof(Entity) == sizeof(deem_entity) &&
              sizeof(Name) == sizeof(deem_name) && sizeof(Vec3) == sizeof(float[3]));

/* A C struct with its `size` set, and all else at its default. */
template <class T> struct Sized : T {
    Sized() : T() { this->size = sizeof(T); }
};

/* ---- Ranges ---- */

/* A list whose items are fetched as they are asked for. An index past the end aborts. */
template <class Fetch> class Range {
  public:
    using value_type = std::invoke_result_t<const Fetch &, uint32_t>;

    /* It holds a copy of the range, and so may outlast it. */
    class iterator {
      public:
        using iterator_category = std::input_iterator_tag;
        using value_type = typename Range::value_type;
        using difference_type = std::ptrdiff_t;
        using reference = value_type;
        using pointer = std::optional<value_type>;

        iterator() = default;
        iterator(const Range &range, uint32_t index)
            : fetch_(range.fetch_), count_(range.count_), index_(index) {}
        iterator(const iterator &) = default;
        /* A lambda can be copied, but not assigned. */
        iterator &operator=(const iterator &other) {
            if (this != &other && other.fetch_) fetch_.emplace(*other.fetch_);
            count_ = other.count_;
            index_ = other.index_;
            return *this;
        }

        value_type operator*() const { return insist(index_, count_), (*fetch_)(index_); }
        pointer operator->() const { return **this; }
        iterator &operator++() { return ++index_, *this; }
        iterator operator++(int) {
            iterator before = *this;
            return ++index_, before;
        }
        bool operator==(const iterator &other) const { return index_ == other.index_; }
        bool operator!=(const iterator &other) const { return index_ != other.index_; }

      private:
        std::optional<Fetch> fetch_;
        uint32_t count_ = 0, index_ = 0;
    };

    Range(uint32_t count, Fetch fetch) : count_(count), fetch_(fetch) {}

    uint32_t size() const { return count_; }
    bool empty() const { return count_ == 0; }
    value_type operator[](uint32_t index) const { return insist(index, count_), fetch_(index); }
    iterator begin() const { return {*this, 0}; }
    iterator end() const { return {*this, count_}; }

  private:
    static void insist(uint32_t index, uint32_t count) {
        if (index >= count) detail::abort_for("a range has no such item", "it is past the end");
    }
    uint32_t count_;
    Fetch fetch_;
};

using Log = std::function<void(deem_severity severity, const char *message)>;

namespace detail {

/* A C object that belongs to someone else. */
template <class T> class Handle {
  public:
    Handle() = default;
    explicit Handle(T *object) : handle_(object) {}

    T *handle() const { return handle_; }
    explicit operator bool() const { return handle_ != nullptr; }

  protected:
    T *handle_ = nullptr;
};

/* Makes a handle the owner of its object, and of the callbacks that must outlast that. */
template <class View, auto destroy, class Kept = std::nullptr_t> class Owner : public View {
  public:
    Owner() = default;
    Owner(Owner &&other) noexcept { swap(other); }
    Owner &operator=(Owner &&other) noexcept {
        Owner(std::move(other)).swap(*this);
        return *this;
    }
    ~Owner() { destroy(this->handle_); }

  protected:
    Kept kept_ = {};

  private:
    void swap(Owner &other) noexcept {
        std::swap(this->handle_, other.handle_);
        std::swap(kept_, other.kept_);
    }
};

/* The game's side of a registry, which its models and their worlds share. */
struct Bindings {
    Log log;
    std::vector<std::shared_ptr<void>> callbacks;

    /* Runs the game's code on behalf of C. */
    template <class F> void guard([[maybe_unused]] const char *name, F &&run) const noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            run();
        } catch (const std::exception &thrown) {
            report(name, thrown.what());
        } catch (...) {
            report(name, "an exception");
        }
    }
    void report(const char *name, const char *what) const noexcept {
        char message[512];
        (void)std::snprintf(message, sizeof message, "`%s` threw: %s", name, what);
        if (log) Bindings().guard("log", [&] { log(DEEM_SEVERITY_ERROR, message); });
#else
        run();
#endif
    }

    /* The same for code with a result, which is `fallback` if it throws. */
    template <class T, class F> T guard(const char *name, T fallback, F &&run) const noexcept {
        guard(name, [&] { fallback = run(); });
        return fallback;
    }
};

/* Calls a C function whose last parameter receives an `Out`. */
template <class Out, class Get, class... Keys> Result<Out> fetch(Get get, Keys... keys) {
    Out out = {};
    deem_status status = get(keys..., &out);
    return {status, out};
}

template <class T, class Get, class... Keys> Result<T> fetch_as(Get get, Keys... keys) {
    Result<Value> value = fetch<Value>(get, keys...);
    return value ? value->template as<T>() : Result<T>(value.status(), T());
}

/* The same for a variable. C does not know what T is, so a mismatch is played out again there, as a
 * column of no type, to become the world's last error. */
template <class T, class Get, class... Keys>
Result<T> fetch_variable(const deem_world *world, Get get, Keys... keys) {
    Result<Value> value = fetch<Value>(get, keys...);
    if (!value) return {value.status(), T()};
    Result<T> typed = value->template as<T>();
    if (!typed.ok()) {
        Sized<deem_column> untyped;
        untyped.variable = Name("position");
        deem_world_read(world, &untyped);
    }
    return typed;
}

/* Calls one that ends in an array, its capacity and the count. */
template <class T, class List, class... Keys>
Result<std::vector<T>> fetch_all(List list, Keys... keys) {
    uint32_t count = 0;
    deem_status status = list(keys..., nullptr, 0, &count);
    std::vector<T> all(count);
    if (count) status = list(keys..., all.data(), count, &count);
    return {status, std::move(all)};
}

/* Calls one that writes text as snprintf does. */
template <class Format, class... Keys> std::string fetch_text(Format format, Keys... keys) {
    std::string text(format(keys..., nullptr, 0), '\0');
    format(keys..., text.data(), text.size() + 1);
    return text;
}

inline deem_status append_bytes(void *user, const void *data, size_t length) noexcept {
    return Bindings().guard("write", deem_status(DEEM_ERROR_MEMORY), [&] {
        Bytes &bytes = *static_cast<Bytes *>(user);
        const char *first = static_cast<const char *>(data);
        bytes.insert(bytes.end(), first, first + length);
        return DEEM_OK;
    });
}

/* Calls one that ends in a deem_write_fn. */
template <class Save, class... Keys> Result<Bytes> fetch_bytes(Save save, Keys... keys) {
    Bytes bytes;
    deem_status status = save(keys..., append_bytes, &bytes);
    return {status, std::move(bytes)};
}

/* The range of what `get(keys..., index, &item)` gives. */
template <class Item, class Get, class... Keys> auto items(uint32_t count, Get get, Keys... keys) {
    return Range(count, [=](uint32_t index) {
        Item item;
        get(keys..., index, &item);
        return item;
    });
}

/* The range of items that fetch themselves, as they have typed members or lists of their own. */
template <class Item, class... Keys> auto branches(uint32_t count, Keys... keys) {
    return Range(count, [=](uint32_t index) { return Item(keys..., index); });
}

inline auto values(const deem_value *first, uint32_t count) {
    return Range(count, [first](uint32_t index) { return Value(first[index]); });
}

/* A C struct that `get(keys..., &it)` has filled by the time that a subclass makes its members. */
template <class T> struct Fetched : Sized<T> {
    template <class Get, class Key, class... Keys> Fetched(Get get, Key key, Keys... keys) {
        get(key, keys..., this);
    }
};

template <class T> struct WithArguments : Fetched<T> {
    using Fetched<T>::Fetched;
    auto arguments() const { return values(this->args, this->arg_count); }
};

template <class T> uint32_t count_of(const std::vector<T> &list) {
    return static_cast<uint32_t>(list.size());
}

/* What an array of T holds in C. */
template <class T> using Item = std::conditional_t<std::is_same_v<T, bool>, int32_t, T>;

using Allocate = void *(*)(void *user, void *block, size_t old_size, size_t new_size) noexcept;

} // namespace detail

/* ---- What lists hold: a C struct, with its own lists as ranges ----
 *
 * An Entity or a Name hides each C field of its kind. */

using Change = Sized<deem_change>;
using Consideration = Sized<deem_consideration>;
using Diagnostic = Sized<deem_diagnostic>;
using Stats = Sized<deem_stats>;
using Timing = Sized<deem_timing>;
using Why = Sized<deem_why>;

struct Activity : deem_activity {
    Name action{deem_activity::action}, goal{deem_activity::goal};
    Entity target{deem_activity::target};

    explicit Activity(const deem_activity &activity = {}) : deem_activity(activity) {}
};

struct Percept : detail::Fetched<deem_percept> {
    Name sensor{deem_percept::sensor};
    Entity entity{deem_percept::entity};

    using Fetched::Fetched;
};

struct Step : detail::WithArguments<deem_plan_step> {
    Name name{deem_plan_step::name};

    using WithArguments::WithArguments;
};

class Event : public detail::WithArguments<deem_event> {
  public:
    Entity entity{deem_event::entity}, target{deem_event::target}, spawner{deem_event::spawner};
    Name name{deem_event::name}, parent{deem_event::parent}, type{deem_event::type};
    Name action{deem_event::action};

    Event(const deem_world *world, uint32_t index)
        : WithArguments(deem_world_get_event, world, index), world_(world), index_(index) {}
    auto steps() const {
        return detail::branches<Step>(step_count, deem_world_get_event_step, world_, index_);
    }

  private:
    const deem_world *world_;
    uint32_t index_;
};

class Option : public detail::WithArguments<deem_option> {
  public:
    Name name{deem_option::name}, parent{deem_option::parent};

    Option(const deem_decision *decision, uint32_t index)
        : WithArguments(deem_decision_get_option, decision, index), decision_(decision),
          index_(index) {}
    auto considerations() const {
        return detail::items<Consideration>(consideration_count, deem_decision_get_consideration,
                                            decision_, index_);
    }

  private:
    const deem_decision *decision_;
    uint32_t index_;
};

class Frame : public detail::WithArguments<deem_frame> {
  public:
    Name name{deem_frame::name};

    Frame(const deem_inspection *inspection, uint32_t index)
        : WithArguments(deem_inspection_get_frame, inspection, index), inspection_(inspection),
          index_(index) {}
    auto steps() const {
        return detail::branches<Step>(step_count, deem_inspection_get_step, inspection_, index_);
    }

  private:
    const deem_inspection *inspection_;
    uint32_t index_;
};

class Plan : public Sized<deem_plan> {
  public:
    auto arguments() const { return detail::values(args, arg_count); }
    auto steps() const { return detail::branches<Step>(step_count, deem_search_get_step, search_); }
    auto why() const { return detail::items<Why>(why_count, deem_search_get_why, search_); }

  private:
    friend class Search;
    deem_search *search_ = nullptr;
};

class EntityInfo : public Sized<deem_entity_info> {
  public:
    Name type;

    auto tags() const {
        return Range(tag_count, [world = world_, entity = entity_](uint32_t index) {
            return detail::fetch_as<const char *>(deem_world_get_tag, world, entity, index)
                .value_or("");
        });
    }

  private:
    friend class WorldView;
    const deem_world *world_ = nullptr;
    Entity entity_;
};

/* A variable, a column or a parameter. */
template <class T> class Typed : public detail::Fetched<T> {
  public:
    Name name{T::name}, table{T::table};

    template <class Get, class... Keys>
    Typed(Get get, const deem_model *model, Keys... keys)
        : detail::Fetched<T>(get, model, keys...), model_(model) {}
    /* Empty unless it is an enum or a row. */
    auto enum_values() const {
        uint32_t count =
            this->type == DEEM_ENUM ? deem_model_enum_value_count(model_, this->enumeration) : 0;
        return detail::items<Value>(count, deem_model_get_enum_value, model_, this->enumeration);
    }

  private:
    const deem_model *model_;
};
using Parameter = Typed<deem_parameter>;

struct Variable : Typed<deem_variable> {
    Name key_table{deem_variable::key_table};
    Value initial{deem_variable::initial};

    using Typed::Typed;
};

class Definition : public detail::Fetched<deem_definition> {
  public:
    Name name{deem_definition::name}, base{deem_definition::base};

    Definition(const deem_model *model, deem_definition_kind of_kind, uint32_t index)
        : Fetched(deem_model_get_definition, model, of_kind, index), model_(model), index_(index) {}
    auto parameters() const {
        return detail::branches<Parameter>(parameter_count, deem_model_get_parameter, model_, kind,
                                           index_);
    }
    auto columns() const {
        return detail::branches<Variable>(column_count, deem_model_get_column, model_, index_);
    }

  private:
    const deem_model *model_;
    uint32_t index_;
};

/* ---- Findings and copies ---- */

class Diagnostics
    : public detail::Owner<detail::Handle<deem_diagnostics>, deem_diagnostics_destroy> {
  public:
    auto findings() const & {
        return detail::items<Diagnostic>(deem_diagnostics_count(handle_), deem_diagnostics_get,
                                         handle_);
    }
    void findings() const && = delete;

    /* All of them as people read them, with source lines. */
    std::string format() const { return detail::fetch_text(deem_diagnostics_format, handle_); }

  private:
    friend class Project;
};

class Decision : public detail::Owner<detail::Handle<deem_decision>, deem_decision_destroy> {
  public:
    auto options() const & {
        return detail::branches<Option>(deem_decision_option_count(handle_), handle_);
    }
    std::optional<Option> pick() const & {
        int32_t index = deem_decision_pick(handle_);
        if (index < 0) return std::nullopt;
        return Option(handle_, static_cast<uint32_t>(index));
    }
    void options() const && = delete;
    void pick() const && = delete;

  private:
    friend class WorldView;
};

class Inspection : public detail::Owner<detail::Handle<deem_inspection>, deem_inspection_destroy> {
  public:
    auto frames() const & {
        return detail::branches<Frame>(deem_inspection_frame_count(handle_), handle_);
    }
    auto percepts() const & {
        return detail::branches<Percept>(deem_inspection_percept_count(handle_),
                                         deem_inspection_get_percept, handle_);
    }
    void frames() const && = delete;
    void percepts() const && = delete;

  private:
    friend class WorldView;
};

/* ---- Reading a model ---- */

class Model;
class World;

/* A model that belongs to someone else. */
class ModelView : public detail::Handle<const deem_model> {
  public:
    using Handle::Handle;
    ModelView() = default;
    ModelView(const Model &&) = delete;
    void operator=(const Model &&) = delete;

    auto definitions(deem_definition_kind kind) const & {
        return detail::branches<Definition>(deem_model_definition_count(handle_, kind), handle_,
                                            kind);
    }
    Result<Definition> definition(deem_definition_kind kind, Name name) const & {
        Result<uint32_t> index = index_of(kind, name);
        return {index.status(), Definition(handle_, kind, index.value_or(0))};
    }
    /* The actions, goals or sensors of an agent type. */
    Result<std::vector<Definition>> definitions_of(Name type, deem_definition_kind kind) const & {
        auto indexes =
            detail::fetch_all<uint32_t>(deem_model_list_agent_definitions, handle_, type, kind);
        std::vector<Definition> found;
        for (uint32_t index : indexes.value_or({})) found.emplace_back(handle_, kind, index);
        return {indexes.status(), std::move(found)};
    }
    auto variables() const & {
        uint32_t count = deem_model_definition_count(handle_, DEEM_DEFINITION_VARIABLE);
        return detail::branches<Variable>(count, deem_model_get_variable, handle_);
    }
    Result<Variable> variable(Name name) const & {
        Result<uint32_t> index = index_of(DEEM_DEFINITION_VARIABLE, name);
        return {index.status(), Variable(deem_model_get_variable, handle_, index.value_or(0))};
    }

    auto rows(Name table) const & {
        auto count = detail::fetch<uint32_t>(deem_model_count_rows, handle_, table);
        return Result(count.status(),
                      detail::items<Value>(count.value_or(0), deem_model_get_row, handle_, table));
    }
    Result<uint32_t> find_row(Name table, Name row) const {
        return detail::fetch<uint32_t>(deem_model_find_row, handle_, table, row);
    }
    template <class T = Value> Result<T> cell(Name table, Name row, Name column) const & {
        return detail::fetch_as<T>(deem_model_get_cell, handle_, table, row, column);
    }
    template <class T = Value> Result<T> cell(Name table, Name row, Name column, Name key) const & {
        return detail::fetch_as<T>(deem_model_get_keyed_cell, handle_, table, row, column, key);
    }
    Result<std::vector<Value>> cell_keys(Name table, Name row, Name column) const & {
        return detail::fetch_all<Value>(deem_model_list_cell_keys, handle_, table, row, column);
    }

  private:
    Result<uint32_t> index_of(deem_definition_kind kind, Name name) const {
        return detail::fetch<uint32_t>(deem_model_find_definition, handle_, kind, name);
    }
};

/* ---- Using a world ---- */

/* What a new entity is, as in `{"guard", {4, 0, 2}}`. */
struct Spawn {
    const char *agent = nullptr; /* null for a plain entity */
    Vec3 position = {};
    const char *name = nullptr;
    std::vector<const char *> tags = {};
    uint64_t id = 0;
    uint32_t flags = 0; /* DEEM_SPAWN_* */
};

/* A world that belongs to someone else. */
class WorldView : public detail::Handle<deem_world> {
  public:
    using Handle::Handle;
    WorldView() = default;
    WorldView(const World &&) = delete;
    void operator=(const World &&) = delete;

    Result<> tick(double dt) { return deem_world_tick(handle_, dt); }
    auto events() const & {
        return detail::branches<Event>(deem_world_event_count(handle_), handle_);
    }
    Result<> complete(uint64_t ticket, deem_progress outcome = DEEM_SUCCEEDED) {
        return deem_world_complete(handle_, ticket, outcome);
    }
    Result<> start_scenario(Name scenario) { return deem_world_start_scenario(handle_, scenario); }
    Result<> set_level(Name level) { return deem_world_set_level(handle_, level); }
    double time() const { return deem_world_time(handle_); }
    uint64_t hash() const { return deem_world_hash(handle_); }
    const char *error() const & { return deem_world_error(handle_); }
    ModelView model() const & { return ModelView(deem_world_model(handle_)); }

    /* Entities */

    Result<Entity> spawn(const Spawn &what = {}) {
        Sized<deem_spawn_desc> desc;
        desc.flags = what.flags;
        desc.agent = what.agent;
        desc.name = what.name;
        desc.tags = what.tags.data();
        desc.tag_count = detail::count_of(what.tags);
        desc.id = what.id;
        what.position.copy_to(desc.position);
        Entity entity;
        deem_status status = deem_world_spawn(handle_, &desc, &entity.handle);
        return {status, entity};
    }
    Result<> despawn(Entity entity) { return deem_world_despawn(handle_, entity); }
    bool has(Entity entity) const { return deem_world_has(handle_, entity) != 0; }
    Entity find(Name name) const { return Entity(deem_world_find(handle_, name)); }
    std::vector<Entity> list(Name tag = {}) const {
        std::vector<deem_entity> all(deem_world_list(handle_, tag, nullptr, 0));
        deem_world_list(handle_, tag, all.data(), detail::count_of(all));
        return std::vector<Entity>(all.begin(), all.end());
    }
    std::string label(Entity entity) const {
        return detail::fetch_text(deem_world_label, handle_, entity);
    }
    Result<EntityInfo> info(Entity entity) const & {
        EntityInfo found;
        found.world_ = handle_;
        found.entity_ = entity;
        deem_status status = deem_world_get_entity_info(handle_, entity, &found);
        found.type = Name(found.deem_entity_info::type);
        return {status, found};
    }
    Result<uint64_t> id(Entity entity) const {
        return detail::fetch<uint64_t>(deem_world_get_id, handle_, entity);
    }
    Result<> set_id(Entity entity, uint64_t own_id) {
        return deem_world_set_id(handle_, entity, own_id);
    }
    Result<> set_tag(Entity entity, const char *tag, bool is_present = true) {
        return deem_world_set_tag(handle_, entity, tag, is_present);
    }
    Result<> set_profile(Entity entity, Name profile) {
        return deem_world_set_profile(handle_, entity, profile);
    }

    /* Variables */

    template <class T = Value> Result<T> get(Entity entity, Name variable) const & {
        return detail::fetch_variable<T>(handle_, deem_world_get, handle_, entity, variable);
    }
    template <class T = Value>
    Result<T> get(Entity entity, Name variable, detail::Passed key) const & {
        return detail::fetch_variable<T>(handle_, deem_world_get_keyed, handle_, entity, variable,
                                         &key);
    }
    Result<> set(Entity entity, Name variable, detail::Passed value) {
        return deem_world_set(handle_, entity, variable, &value);
    }
    Result<> set(Entity entity, Name variable, detail::Passed key, detail::Passed value) {
        return deem_world_set_keyed(handle_, entity, variable, &key, &value);
    }
    Result<std::vector<Value>> keys(Entity entity, Name variable) const & {
        return detail::fetch_all<Value>(deem_world_list_keys, handle_, entity, variable);
    }
    /* One variable of many entities, as in `read<float>(...)`. A bool's items are int32_t. */
    template <class T>
    Result<> read(Name variable, const Entity *entities, uint32_t count, detail::Item<T> *items,
                  size_t stride = 0) const {
        deem_column column = column_of<T>(variable, entities, count, items, stride);
        return deem_world_read(handle_, &column);
    }
    template <class T>
    Result<> write(Name variable, const Entity *entities, uint32_t count,
                   const detail::Item<T> *items, size_t stride = 0) {
        deem_column column = column_of<T>(variable, entities, count, items, stride);
        return deem_world_write(handle_, &column);
    }
    Result<float> sample_map(Name map, Vec3 position) const {
        const float xyz[] = {position.x, position.y, position.z};
        return detail::fetch<float>(deem_world_sample_map, handle_, map, xyz);
    }

    /* Agents */

    Result<> sense(Entity agent, Name sensor, Entity target) {
        return deem_world_sense(handle_, agent, sensor, target);
    }
    Result<> wake(Entity agent) { return deem_world_wake(handle_, agent); }
    Result<> set_detail(Entity agent, float level) {
        return deem_world_set_detail(handle_, agent, level);
    }
    Result<> set_paused(Entity agent, bool is_paused = true) {
        return deem_world_set_paused(handle_, agent, is_paused);
    }
    Result<> interrupt(Entity agent) { return deem_world_interrupt(handle_, agent); }
    Result<> set_agent_type(Entity agent, Name type) {
        return deem_world_set_agent_type(handle_, agent, type);
    }
    Result<> command(Entity agent, Name option, const std::vector<Value> &args = {}) {
        return deem_world_command(handle_, agent, option, args.data(), detail::count_of(args));
    }
    Result<> command(Entity agent, Name option, std::initializer_list<detail::Passed> args) {
        return command(agent, option, std::vector<Value>(args.begin(), args.end()));
    }
    Result<Activity> activity(Entity agent) const & {
        Sized<deem_activity> found;
        deem_status status = deem_world_get_activity(handle_, agent, &found);
        return {status, Activity(found)};
    }
    Result<Decision> decide(Entity agent) {
        Decision decision;
        deem_status status = deem_world_decide(handle_, agent, &decision.handle_);
        return {status, std::move(decision)};
    }
    Result<Inspection> inspect(Entity agent) const {
        Inspection inspection;
        deem_status status = deem_world_inspect(handle_, agent, &inspection.handle_);
        return {status, std::move(inspection)};
    }

    /* Saving */

    Result<Bytes> save() { return detail::fetch_bytes(deem_world_save, handle_); }
    Result<> restore(const void *bytes, size_t length) {
        return deem_world_restore(handle_, bytes, length);
    }
    Result<> restore(const Bytes &bytes) { return restore(bytes.data(), bytes.size()); }
    Result<> save_file(const char *path) { return deem_world_save_file(handle_, path); }
    Result<> restore_file(const char *path) { return deem_world_restore_file(handle_, path); }
    Result<Bytes> save_agent(Entity agent) {
        return detail::fetch_bytes(deem_world_save_agent, handle_, agent);
    }
    Result<Entity> restore_agent(const void *bytes, size_t length) {
        Entity agent;
        deem_status status = deem_world_restore_agent(handle_, bytes, length, &agent.handle);
        return {status, agent};
    }
    Result<Entity> restore_agent(const Bytes &bytes) {
        return restore_agent(bytes.data(), bytes.size());
    }
    auto changes() const & {
        return detail::items<Change>(deem_world_change_count(handle_), deem_world_get_change,
                                     handle_);
    }

    /* Costs */

    Result<Stats> stats() const { return detail::fetch<Stats>(deem_world_get_stats, handle_); }
    Result<> set_timing(bool is_enabled = true) {
        return deem_world_set_timing(handle_, is_enabled);
    }
    auto timings() const & {
        return detail::items<Timing>(deem_world_timing_count(handle_), deem_world_get_timing,
                                     handle_);
    }
    Result<std::vector<deem_memory_use>> measure_memory() const & {
        /* They are counted first, so that nothing but C can fail once C is running. */
        using Uses = std::vector<deem_memory_use>;
        size_t count = 0;
        auto tally = [](void *user, const deem_memory_use *) { ++*static_cast<size_t *>(user); };
        auto keep = [](void *user, const deem_memory_use *use) noexcept {
            static_cast<Uses *>(user)->push_back(*use);
        };
        deem_status status = deem_world_measure_memory(handle_, tally, &count);
        Uses uses;
        uses.reserve(count);
        if (count) status = deem_world_measure_memory(handle_, keep, &uses);
        return {status, std::move(uses)};
    }

  private:
    template <class T>
    static deem_column column_of(Name variable, const Entity *entities, uint32_t count,
                                 const void *items, size_t stride) {
        static_assert((std::is_same_v<T, bool> || std::is_same_v<T, int32_t> ||
                       std::is_same_v<T, float> || std::is_same_v<T, Vec3> ||
                       std::is_same_v<T, Name> || std::is_same_v<T, Entity> ||
                       std::is_same_v<T, const char *>),
                      "a column's items must be laid out as deem_column says");
        Sized<deem_column> column;
        column.type = Convert<T>::type;
        column.variable = variable;
        column.entities = reinterpret_cast<const deem_entity *>(entities);
        column.count = count;
        column.data = const_cast<void *>(items);
        column.stride = stride;
        return column;
    }
};

/* ---- The game's functions ---- */

/* What a method, a handler or a heuristic is told. It lasts until that returns. */
class Call : public detail::Handle<const deem_call> {
  public:
    Entity agent, target;
    uint64_t agent_id, target_id;
    double dt;

    explicit Call(const deem_call *call)
        : Handle(call), agent(call->agent), target(call->target), agent_id(call->agent_id),
          target_id(call->target_id), dt(call->dt) {}

    WorldView world() const { return WorldView(handle_->world); }
    /* Unlike the world's, these three give imagined values while an agent plans. */
    template <class T = Value> Result<T> get(Entity entity, Name variable) const {
        return detail::fetch_variable<T>(handle_->world, deem_call_get, handle_, entity, variable);
    }
    template <class T = Value>
    Result<T> get(Entity entity, Name variable, detail::Passed key) const {
        return detail::fetch_variable<T>(handle_->world, deem_call_get_keyed, handle_, entity,
                                         variable, &key);
    }
    Result<std::vector<Value>> keys(Entity entity, Name variable) const {
        return detail::fetch_all<Value>(deem_call_list_keys, handle_, entity, variable);
    }
};

namespace detail {

template <class T> constexpr bool is_null = std::is_null_pointer_v<T>;

/* What the definitions pass. A name comes as text. */
template <class... T> struct Params {
    static constexpr uint32_t count = sizeof...(T);
    static constexpr deem_type types[count + 1] = {
        (Convert<T>::type == DEEM_ENUM ? deem_type(DEEM_STRING) : Convert<T>::type)..., 0};
};

/* A callback takes a `const Call &`, then a `State &`, then its parameters, and may leave out any
 * of the three. */
template <class R, bool with_call, class S, class... T> struct Shape {
    using Returns = std::decay_t<R>;
    using State = S;
    using Takes = Params<T...>;

    template <class F, class... Rest> static R run(F &f, const deem_call *call, Rest &&...rest) {
        if constexpr (with_call && !std::is_void_v<S>) {
            return f(Call(call), *static_cast<S *>(call->state), std::forward<Rest>(rest)...);
        } else if constexpr (!std::is_void_v<S>) {
            return f(*static_cast<S *>(call->state), std::forward<Rest>(rest)...);
        } else if constexpr (with_call) {
            return f(Call(call), std::forward<Rest>(rest)...);
        } else {
            return f(std::forward<Rest>(rest)...);
        }
    }
    template <class F, class Use, size_t... i>
    static auto apply(F &f, const deem_call *call, Use use, std::index_sequence<i...>) {
        /* The result may refer to an argument, so it is used while those last. */
        if constexpr (std::is_void_v<R>) {
            return run(f, call, T(Convert<T>::read(call->args[i]))...), use();
        } else {
            return use(run(f, call, T(Convert<T>::read(call->args[i]))...));
        }
    }
    /* Calls `f` with the call's arguments, and `use` with what it returns. */
    template <class F, class Use> static auto apply(F &f, const deem_call *call, Use use) {
        return apply(f, call, use, std::index_sequence_for<T...>());
    }
};

template <class R, bool with_call, class... A>
struct AfterCall : Shape<R, with_call, void, std::decay_t<A>...> {};
template <class R, bool with_call, class S, class... A>
struct AfterCall<R, with_call, S &, A...>
    : std::conditional_t<std::is_const_v<S>,
                         Shape<R, with_call, void, std::decay_t<S>, std::decay_t<A>...>,
                         Shape<R, with_call, S, std::decay_t<A>...>> {};

template <class R, class... A> struct Signature : AfterCall<R, false, A...> {};
template <class R, class... A>
struct Signature<R, const Call &, A...> : AfterCall<R, true, A...> {};
template <class R, class... A> struct Signature<R, Call, A...> : AfterCall<R, true, A...> {};

Signature<void> signature_of(std::nullptr_t);
template <class R, class... A> Signature<R, A...> signature_of(R (*)(A...));
template <class R, class C, class... A> Signature<R, A...> signature_of(R (C::*)(A...));
template <class R, class C, class... A> Signature<R, A...> signature_of(R (C::*)(A...) const);
template <class F> auto signature_of(const F &) -> decltype(signature_of(&F::operator()));

/* A lambda with an `auto` parameter has none. */
template <class F> using ShapeOf = decltype(signature_of(std::declval<F &>()));

/* Whichever of two types is given, where `Absent` stands for one that is not. */
template <class Absent, class A, class B> struct Agree {
    static_assert(std::is_same_v<A, B> || std::is_same_v<A, Absent> || std::is_same_v<B, Absent>,
                  "a handler's functions must agree on its state and its parameters");
    using type = std::conditional_t<std::is_same_v<A, Absent>, B, A>;
};

/* What a callback's `user` points to. */
struct Callback {
    const Bindings *bindings;
    std::string name;

    template <class... A> auto guard(A &&...a) const noexcept {
        return bindings->guard(name.c_str(), std::forward<A>(a)...);
    }
};

template <class R, class One, class Many> struct Method : Callback {
    One one;
    Many many;

    static void call(const deem_call *call, deem_value *result) noexcept {
        Method &self = *static_cast<Method *>(call->user);
        auto give = [result](const R &answer) {
            Convert<R>::write(answer, *result);
            if constexpr (Convert<R>::type == DEEM_STRING) {
                /* C copies the text only after this returns. */
                static thread_local std::string text;
                const char *given = std::exchange(result->text, nullptr);
                result->text = text.assign(given ? given : "").c_str();
            }
        };
        self.guard([&] { ShapeOf<One>::apply(self.one, call, give); });
    }
    static void call_batch(const deem_batch *batch, void *results) noexcept {
        static_assert(std::is_same_v<Item<R>, int32_t> || std::is_same_v<R, float>,
                      "a batch gives bools, ints or floats");
        Method &self = *static_cast<Method *>(batch->user);
        self.guard([&] { self.many(*batch, static_cast<Item<R> *>(results)); });
    }
};

/* What a handler's return value means. */
struct Progress {
    deem_progress operator()() const { return DEEM_SUCCEEDED; }
    template <class T> deem_progress operator()(T outcome) const {
        if constexpr (std::is_same_v<T, bool>) {
            return outcome ? DEEM_SUCCEEDED : DEEM_FAILED;
        } else {
            static_assert(std::is_same_v<T, deem_progress> ||
                              std::is_same_v<T, decltype(DEEM_RUNNING)>,
                          "a handler returns a deem_progress, a bool or nothing");
            return outcome;
        }
    }
};

template <class Start, class Update, class Stop> struct Handler : Callback {
    using Takes = typename Agree<Params<>, typename ShapeOf<Start>::Takes,
                                 typename ShapeOf<Update>::Takes>::type;
    using Running =
        typename Agree<void, typename ShapeOf<Start>::State, typename ShapeOf<Update>::State>::type;
    using State = typename Agree<void, Running, typename ShapeOf<Stop>::State>::type;

    Start on_start;
    Update on_update;
    Stop on_stop;

    template <class F> deem_progress step(F &f, const deem_call *call) noexcept {
        return guard(deem_progress(DEEM_FAILED),
                     [&] { return ShapeOf<F>::apply(f, call, Progress()); });
    }
    static deem_progress start(const deem_call *call) noexcept {
        Handler &self = *static_cast<Handler *>(call->user);
        if constexpr (!std::is_void_v<State>) ::new (call->state) State();
        if constexpr (is_null<Start>) {
            return update(call);
        } else {
            return self.step(self.on_start, call);
        }
    }
    static deem_progress update(const deem_call *call) noexcept {
        Handler &self = *static_cast<Handler *>(call->user);
        return self.step(self.on_update, call);
    }
    static void stop(const deem_call *call, [[maybe_unused]] deem_reason reason) noexcept {
        Handler &self = *static_cast<Handler *>(call->user);
        if constexpr (std::is_same_v<typename ShapeOf<Stop>::Takes, Params<>>) {
            self.guard([&] { ShapeOf<Stop>::run(self.on_stop, call); });
        } else {
            static_assert(std::is_same_v<typename ShapeOf<Stop>::Takes, Params<deem_reason>>,
                          "after the call and a `State &`, `stop` takes only a deem_reason");
            self.guard([&] { ShapeOf<Stop>::run(self.on_stop, call, reason); });
        }
    }

    static void describe(deem_handler_desc &desc) {
        static_assert(!is_null<Start> || !is_null<Update>, "a handler needs a start or an update");
        if constexpr (!std::is_void_v<State>) {
            static_assert(std::is_trivially_copyable_v<State> && alignof(State) <= 8,
                          "a handler's state is copied and saved as bytes, aligned to 8");
            desc.state_size = sizeof(State);
        }
        desc.params = Takes::types;
        desc.param_count = Takes::count;
        desc.start = start;
        if constexpr (!is_null<Update>) desc.update = update;
        if constexpr (!is_null<Stop>) desc.stop = stop;
    }
};

template <class F> struct Heuristic : Callback {
    F guess;

    static float estimate(const deem_call *call, deem_name goal) noexcept {
        Heuristic &self = *static_cast<Heuristic *>(call->user);
        return self.guard(0.0F,
                          [&] { return static_cast<float>(self.guess(Call(call), Name(goal))); });
    }
};

} // namespace detail

struct RegistryOptions : Sized<deem_registry_desc> {
    /* These take the place of the C fields. */
    Log log;
    detail::Allocate allocate = nullptr;
};

struct MethodOptions {
    const char *doc = nullptr;
    std::vector<const char *> reads = {}; /* the variables whose imagined values it sees */
    uint32_t flags = 0;                   /* DEEM_METHOD_* */
};

/* The game's functions, by name. What they capture lives until this registry, its models and the
 * worlds that run them are all gone. */
class Registry : public detail::Owner<detail::Handle<deem_registry>, deem_registry_destroy,
                                      std::shared_ptr<detail::Bindings>> {
  public:
    static Result<Registry> create(const RegistryOptions &options = {}) {
        Registry registry;
        registry.kept_ = std::make_shared<detail::Bindings>();
        registry.kept_->log = options.log;
        deem_registry_desc desc = options;
        desc.allocate = options.allocate;
        desc.log_user = registry.kept_.get();
        if (options.log) desc.log = tell;
        deem_status status = deem_registry_create(&desc, &registry.handle_);
        return {status, std::move(registry)};
    }

    /* For `deem_plugin_register`: calls `fill(Registry &)`, which returns a Result<>. What it adds
     * lives as long as the plugin. */
    template <class Fill> static deem_status fill_plugin(deem_registry *borrowed, Fill fill) {
        static const auto bindings = std::make_shared<detail::Bindings>();
        Registry registry;
        registry.handle_ = borrowed;
        registry.kept_ = bindings;
        deem_status status = bindings->guard("plugin", deem_status(DEEM_ERROR_REFUSED),
                                             [&] { return fill(registry).status(); });
        registry.handle_ = nullptr;
        return status;
    }

    /* Adds `R method([const Call &], parameters...)`, whose types are registered as they are
     * written. `batch`, if given, is as for `add_batch_method`. */
    template <class F, class Batch = std::nullptr_t>
    Result<> add_method(const char *name, F method, const MethodOptions &options = {},
                        Batch batch = nullptr) {
        using Shape = detail::ShapeOf<F>;
        static_assert(std::is_void_v<typename Shape::State>, "a method has no state");
        return add<typename Shape::Returns, typename Shape::Takes>(name, std::move(method),
                                                                   std::move(batch), options);
    }

    /* Adds `void batch(const deem_batch &, R *results)`. A bool's results are int32_t. */
    template <class R, class... Params, class Batch>
    Result<> add_batch_method(const char *name, Batch batch, const MethodOptions &options = {}) {
        return add<R, detail::Params<Params...>>(name, nullptr, std::move(batch), options);
    }

    /* Adds `update([const Call &], [State &], parameters...)`, which runs in every tick of a call.
     * It returns a deem_progress, a bool for whether it succeeded, or nothing if it always does.
     * Each call has a new `State`, which is saved as bytes and so must hold no pointers. */
    template <class Update>
    Result<> add_handler(const char *name, Update update, const char *doc = nullptr) {
        return add_handler(name, nullptr, std::move(update), nullptr, doc);
    }

    /* The same with `start` for the first tick, and `stop([const Call &], [State &],
     * [deem_reason])`. Pass nullptr for one that is not needed. */
    template <class Start, class Update, class Stop>
    Result<> add_handler(const char *name, Start start, Update update, Stop stop,
                         const char *doc = nullptr) {
        using Handler = detail::Handler<Start, Update, Stop>;
        Sized<deem_handler_desc> desc;
        desc.doc = doc;
        Handler::describe(desc);
        return keep<Handler>(deem_registry_add_handler, desc, name, std::move(start),
                             std::move(update), std::move(stop));
    }

    /* Adds a handler whose calls are events, which the game ends with `complete`. */
    template <class... Params>
    Result<> add_polled_handler(const char *name, const char *doc = nullptr) {
        Sized<deem_handler_desc> desc;
        desc.name = name;
        desc.doc = doc;
        desc.params = detail::Params<Params...>::types;
        desc.param_count = detail::Params<Params...>::count;
        return deem_registry_add_handler(handle_, &desc);
    }

    /* Adds `float estimate(const Call &, Name goal)`. */
    template <class F> Result<> add_heuristic(const char *name, F estimate, uint32_t flags = 0) {
        Sized<deem_heuristic_desc> desc;
        desc.flags = flags;
        desc.estimate = detail::Heuristic<F>::estimate;
        return keep<detail::Heuristic<F>>(deem_registry_add_heuristic, desc, name,
                                          std::move(estimate));
    }

    /* Its declarations, as a definition file. */
    std::string format() const { return detail::fetch_text(deem_registry_format, handle_); }

  private:
    friend class Project;
    template <class> friend class BasicStudio;

    static void tell(void *user, deem_severity severity, const char *message) noexcept {
        const Log &log = static_cast<detail::Bindings *>(user)->log;
        detail::Bindings().guard("log", [&] { log(severity, message); });
    }

    template <class R, class Takes, class One, class Many>
    Result<> add(const char *name, One one, Many many, const MethodOptions &options) {
        static_assert(Convert<R>::type != DEEM_ENUM, "a method gives a name as text");
        using Method = detail::Method<R, One, Many>;
        Sized<deem_method_desc> desc;
        desc.flags = options.flags;
        desc.doc = options.doc;
        desc.returns = Convert<R>::type;
        desc.params = Takes::types;
        desc.param_count = Takes::count;
        desc.reads = options.reads.data();
        desc.read_count = detail::count_of(options.reads);
        if constexpr (!detail::is_null<One>) desc.call = Method::call;
        if constexpr (!detail::is_null<Many>) desc.call_batch = Method::call_batch;
        return keep<Method>(deem_registry_add_method, desc, name, std::move(one), std::move(many));
    }

    template <class T, class Add, class Desc, class... F>
    Result<> keep(Add add_to, Desc &desc, const char *name, F... functions) {
        if (!kept_ || !name) return DEEM_ERROR_ARGUMENT;
        std::unique_ptr<T> callback(new T{{kept_.get(), name}, std::move(functions)...});
        desc.name = name;
        desc.user = callback.get();
        kept_->callbacks.emplace_back(std::move(callback));
        Result<> added = add_to(handle_, &desc);
        if (!added) kept_->callbacks.pop_back();
        return added;
    }
};

/* ---- Loading ---- */

namespace detail {
inline void release(const deem_model *model) {
    deem_model_release(const_cast<deem_model *>(model));
}
} // namespace detail

/* Loaded definitions, from a Project. Worlds keep what they need, so it may go before them. */
class Model : public detail::Owner<ModelView, detail::release, std::shared_ptr<detail::Bindings>> {
  public:
    deem_model *handle() const { return const_cast<deem_model *>(handle_); }

    /* What these give would outlast a temporary. */
    using ModelView::cell;
    using ModelView::cell_keys;
    using ModelView::definition;
    using ModelView::definitions;
    using ModelView::definitions_of;
    using ModelView::rows;
    using ModelView::variable;
    using ModelView::variables;
    void definitions(deem_definition_kind) const && = delete;
    void definition(deem_definition_kind, Name) const && = delete;
    void definitions_of(Name, deem_definition_kind) const && = delete;
    void variables() const && = delete;
    void variable(Name) const && = delete;
    void rows(Name) const && = delete;
    template <class T = Value> void cell(Name, Name, Name, Name = {}) const && = delete;
    void cell_keys(Name, Name, Name) const && = delete;

  private:
    friend class Project;
    friend class World;
};

/* A file in memory. It keeps a copy of what it is given. */
struct Source {
    std::string path, text;

    Source(std::string name, std::string_view all) : path(std::move(name)), text(all) {}
    Source(std::string name, const void *bytes, size_t length)
        : Source(std::move(name), std::string_view(static_cast<const char *>(bytes), length)) {}
    Source(std::string name, const Bytes &all) : Source(std::move(name), all.data(), all.size()) {}
    Source(std::string name, const std::vector<uint8_t> &all)
        : Source(std::move(name), all.data(), all.size()) {}
};

/* The game's own storage. Each function gives nothing for a path that it cannot read. */
struct FileSystem {
    /* Every file below a path, or the path itself if it is a file. */
    std::function<std::optional<std::vector<std::string>>(const char *path)> list;
    std::function<std::optional<std::string>(const char *path)> read;
};

/* Where definitions are: in a folder, in a file, which may be a packed one, or in memory. */
class Project {
  public:
    uint32_t flags = 0; /* DEEM_LOAD_* */
    FileSystem files;   /* default: the operating system's */

    explicit Project(std::string path) : path_(std::move(path)) {}
    static Project of(std::vector<Source> sources) {
        Project project;
        project.sources_ = std::move(sources);
        return project;
    }

    /* An empty registry, `{}`, binds nothing. */
    Result<Model> load(const Registry &registry) {
        Model model;
        model.kept_ = registry.kept_;
        deem_model *loaded = nullptr;
        deem_status status = read(registry, [&](const deem_load_desc *desc, auto findings) {
            return deem_model_load(registry.handle_, desc, &loaded, findings);
        });
        model.handle_ = loaded;
        return {status, std::move(model)};
    }

    /* `pack_flags` are DEEM_PACK_*. */
    Result<Bytes> pack(const Registry &registry, uint32_t pack_flags = 0) {
        Bytes bytes;
        deem_status status = read(registry, [&](const deem_load_desc *desc, auto findings) {
            return deem_project_pack(registry.handle_, desc, pack_flags, detail::append_bytes,
                                     &bytes, findings);
        });
        return {status, std::move(bytes)};
    }

    /* The errors and warnings of the last `load` or `pack`. */
    const Diagnostics &diagnostics() const & { return diagnostics_; }
    void diagnostics() const && = delete;

  private:
    Project() = default;

    struct Reader {
        const FileSystem &files;
        const detail::Bindings &bindings;
    };

    template <class Use> deem_status read(const Registry &registry, Use use) {
        detail::Bindings none;
        Reader reader = {files, registry.kept_ ? *registry.kept_ : none};
        deem_file_system hooks = {sizeof hooks, list_files, read_file, &reader};
        std::vector<deem_source> sources;
        for (const Source &each : sources_)
            sources.push_back({each.path.c_str(), each.text.data(), each.text.size()});
        Sized<deem_load_desc> desc;
        desc.flags = flags;
        desc.path = path_.empty() ? nullptr : path_.c_str();
        desc.sources = sources.empty() ? nullptr : sources.data();
        desc.source_count = detail::count_of(sources);
        if (files.list || files.read) desc.file_system = &hooks;
        diagnostics_ = Diagnostics();
        if (!files.list != !files.read) return DEEM_ERROR_ARGUMENT;
        return use(&desc, &diagnostics_.handle_);
    }

    static deem_status list_files(void *user, const char *path, void (*found)(void *, const char *),
                                  void *sink) noexcept {
        Reader &reader = *static_cast<Reader *>(user);
        std::optional<std::vector<std::string>> paths;
        reader.bindings.guard("list", [&] { paths = reader.files.list(path); });
        if (!paths) return DEEM_ERROR_FILE;
        for (const std::string &each : *paths) found(sink, each.c_str());
        return DEEM_OK;
    }
    static deem_status read_file(void *user, const char *path,
                                 void (*give)(void *, const void *, size_t), void *sink) noexcept {
        Reader &reader = *static_cast<Reader *>(user);
        std::optional<std::string> text;
        reader.bindings.guard("read", [&] { text = reader.files.read(path); });
        if (!text) return DEEM_ERROR_FILE;
        give(sink, text->data(), text->size());
        return DEEM_OK;
    }

    std::string path_;
    std::vector<Source> sources_;
    Diagnostics diagnostics_;
};

/* ---- Owning a world ---- */

struct Move : deem_move {
    Entity agent{deem_move::agent}, target{deem_move::target};

    explicit Move(const deem_move &move) : deem_move(move) {}
};

struct Span : deem_span {
    Entity agent{deem_span::agent}, target{deem_span::target};

    explicit Span(const deem_span &span) : deem_span(span) {}
};

/* The game's path-finding and physics, as in deem_navigation. Each function is optional. */
struct Navigation {
    std::function<deem_progress(Move &move)> move;
    std::function<void(Entity agent)> cancel;
    std::function<void(Entity agent, Vec3 &point)> place;
    std::function<bool(const Span &span)> visible;
    std::function<float(const Span &span)> path_length;
    std::function<bool(Entity agent, Vec3 &point)> can_stand;
    uint64_t flags = 0; /* DEEM_NAVIGATION_* */
};

/* The game's job system, as in deem_jobs. A tick cannot go on without its jobs, so an exception
 * from either function ends the program. */
struct Jobs {
    std::function<void *(deem_job_fn *run, void *job)> enqueue;
    std::function<void(void *token)> finish;
};

/* A profiler's zones, as in deem_profiler. */
struct Profiler {
    std::function<void *(const char *name, const char *detail)> begin;
    std::function<void(void *token)> end;
};

struct WorldOptions : Sized<deem_world_desc> {
    /* These take the place of the C fields. */
    Navigation navigation;
    Jobs jobs;
};

namespace detail {

/* All of the game's code that a world may call. */
struct Hooks {
    std::shared_ptr<Bindings> first;              /* whose log the world keeps */
    std::vector<std::shared_ptr<Bindings>> bound; /* by the model that it runs */
    Navigation navigation;
    Jobs jobs;
    Profiler profiler;

    void hold(const std::shared_ptr<Bindings> &bindings) {
        for (const auto &held : bound)
            if (held == bindings) return;
        bound.push_back(bindings);
    }

    static Hooks &of(void *user) { return *static_cast<Hooks *>(user); }
    static deem_progress move(void *user, deem_move *step) noexcept {
        Move typed(*step);
        deem_progress progress = of(user).first->guard(
            "move", deem_progress(DEEM_FAILED), [&] { return of(user).navigation.move(typed); });
        *step = typed;
        return progress;
    }
    static void cancel(void *user, deem_entity agent) noexcept {
        of(user).first->guard("cancel", [&] { of(user).navigation.cancel(Entity(agent)); });
    }
    static void place(void *user, deem_entity agent, float *xyz) noexcept {
        Vec3 point(xyz[0], xyz[1], xyz[2]);
        of(user).first->guard("place", [&] { of(user).navigation.place(Entity(agent), point); });
        point.copy_to(xyz);
    }
    static uint32_t visible(void *user, const deem_span *span) noexcept {
        return of(user).first->guard("visible", false,
                                     [&] { return of(user).navigation.visible(Span(*span)); });
    }
    static float path_length(void *user, const deem_span *span) noexcept {
        return of(user).first->guard("path_length", std::numeric_limits<float>::infinity(),
                                     [&] { return of(user).navigation.path_length(Span(*span)); });
    }
    static uint32_t can_stand(void *user, deem_entity agent, float *xyz) noexcept {
        Vec3 point(xyz[0], xyz[1], xyz[2]);
        bool can = of(user).first->guard("can_stand", false, [&] {
            return of(user).navigation.can_stand(Entity(agent), point);
        });
        point.copy_to(xyz);
        return can;
    }
    static void *enqueue(void *user, deem_job_fn *run, void *job) noexcept {
        return of(user).jobs.enqueue(run, job);
    }
    static void finish(void *user, void *token) noexcept { of(user).jobs.finish(token); }
    static void *begin(void *user, const char *name, const char *about) noexcept {
        return of(user).first->guard("begin", static_cast<void *>(nullptr),
                                     [&] { return of(user).profiler.begin(name, about); });
    }
    static void end(void *user, void *token) noexcept {
        of(user).first->guard("end", [&] { of(user).profiler.end(token); });
    }

    deem_navigation navigation_desc() {
        return {sizeof(deem_navigation),
                navigation.move ? move : nullptr,
                navigation.cancel ? cancel : nullptr,
                navigation.place ? place : nullptr,
                this,
                navigation.visible ? visible : nullptr,
                navigation.path_length ? path_length : nullptr,
                navigation.can_stand ? can_stand : nullptr,
                navigation.flags};
    }
    deem_jobs jobs_desc() {
        return {sizeof(deem_jobs), jobs.enqueue ? enqueue : nullptr, jobs.finish ? finish : nullptr,
                this};
    }
};

} // namespace detail

/* Entities, their variables, and time. Do not destroy it inside one of its own callbacks. */
class World : public detail::Owner<WorldView, deem_world_destroy, std::unique_ptr<detail::Hooks>> {
  public:
    static Result<World> create(const Model &model, const WorldOptions &options = {}) {
        World world;
        world.kept_ = std::make_unique<detail::Hooks>();
        detail::Hooks &hooks = *world.kept_;
        hooks.first = model.kept_ ? model.kept_ : std::make_shared<detail::Bindings>();
        hooks.navigation = options.navigation;
        hooks.jobs = options.jobs;
        deem_navigation navigation = hooks.navigation_desc();
        deem_jobs jobs = hooks.jobs_desc();
        deem_world_desc desc = options;
        desc.navigation = &navigation;
        desc.jobs = jobs.enqueue || jobs.finish ? &jobs : nullptr;
        deem_status status = deem_world_create(model.handle(), &desc, &world.handle_);
        return {status, std::move(world)};
    }

    Result<> reload(const Model &next) {
        if (!kept_) return DEEM_ERROR_ARGUMENT;
        /* After a failure it may run either model. */
        kept_->hold(next.kept_);
        Result<> reloaded = deem_world_reload(handle_, next.handle());
        if (reloaded) kept_->bound = {next.kept_};
        return reloaded;
    }

    /* `{}` takes the profiler away. */
    Result<> set_profiler(Profiler profiler) {
        deem_profiler zones = {sizeof zones, profiler.begin ? detail::Hooks::begin : nullptr,
                               profiler.end ? detail::Hooks::end : nullptr, kept_.get()};
        Result<> done =
            deem_world_set_profiler(handle_, zones.begin || zones.end ? &zones : nullptr);
        if (done) kept_->profiler = std::move(profiler);
        return done;
    }

    /* What these give would outlast a temporary. */
    using WorldView::activity;
    using WorldView::changes;
    using WorldView::error;
    using WorldView::events;
    using WorldView::get;
    using WorldView::info;
    using WorldView::keys;
    using WorldView::measure_memory;
    using WorldView::model;
    using WorldView::timings;
    void events() const && = delete;
    void error() const && = delete;
    void model() const && = delete;
    void info(Entity) const && = delete;
    template <class T = Value> void get(Entity, Name, detail::Passed = {}) const && = delete;
    void keys(Entity, Name) const && = delete;
    void activity(Entity) const && = delete;
    void changes() const && = delete;
    void timings() const && = delete;
    void measure_memory() const && = delete;

  private:
    template <class> friend class BasicStudio;
};

/* ---- Searches, traces, reloading and the studio ---- */

/* `start` sets the agent, the goal and its arguments. */
using SearchOptions = Sized<deem_search_desc>;

/* Plans on request. Destroy it before its world. */
class Search : public detail::Owner<detail::Handle<deem_search>, deem_search_destroy> {
  public:
    static Result<Search> create(WorldView world) {
        Search search;
        deem_status status = deem_search_create(world.handle(), &search.handle_);
        return {status, std::move(search)};
    }
    Result<> start(Entity agent, Name goal, const std::vector<Value> &args = {},
                   SearchOptions options = {}) {
        options.agent = agent;
        options.goal = goal;
        options.args = args.empty() ? nullptr : args.data();
        options.arg_count = detail::count_of(args);
        return deem_search_start(handle_, &options);
    }
    Result<> start(Entity agent, Name goal, std::initializer_list<detail::Passed> args,
                   SearchOptions options = {}) {
        return start(agent, goal, std::vector<Value>(args.begin(), args.end()), options);
    }
    Result<deem_plan_outcome> advance(uint32_t nodes = 0) {
        return detail::fetch<deem_plan_outcome>(deem_search_advance, handle_, nodes);
    }
    Result<> cancel() { return deem_search_cancel(handle_); }
    Result<Plan> plan() & {
        Plan found;
        found.search_ = handle_;
        deem_status status = deem_search_get_plan(handle_, &found);
        return {status, found};
    }
    void plan() && = delete;
};

struct RecorderOptions : Sized<deem_recorder_desc> {
    /* This takes the place of the C field. It returns false, or throws, if it could not write. */
    std::function<bool(const void *bytes, size_t length)> write;
};

/* Records why agents decide as they do. Do not destroy it inside a callback of its world. */
class Recorder : public detail::Owner<detail::Handle<deem_recorder>, deem_recorder_destroy,
                                      std::unique_ptr<RecorderOptions>> {
  public:
    static Result<Recorder> create(WorldView world, const RecorderOptions &options = {}) {
        Recorder recorder;
        recorder.kept_ = std::make_unique<RecorderOptions>(options);
        deem_recorder_desc desc = options;
        desc.write = options.write ? stream : nullptr;
        desc.user = recorder.kept_.get();
        deem_status status = deem_recorder_create(world.handle(), &desc, &recorder.handle_);
        return {status, std::move(recorder)};
    }
    Result<> choose(Entity agent, bool is_chosen = true) {
        return deem_recorder_choose(handle_, agent, is_chosen);
    }
    Result<> choose_name(Name name, bool is_chosen = true) {
        return deem_recorder_choose_name(handle_, name, is_chosen);
    }
    Result<Bytes> save() const { return detail::fetch_bytes(deem_recorder_save, handle_); }
    /* Ends the recording as the destructor would, and gives its first failure. */
    Result<> close() {
        deem_status status = deem_recorder_destroy(handle_);
        if (status != DEEM_ERROR_BUSY) handle_ = nullptr;
        return status;
    }

  private:
    static deem_status stream(void *user, const void *bytes, size_t length) noexcept {
        auto write = [&] { return static_cast<RecorderOptions *>(user)->write(bytes, length); };
        return detail::Bindings().guard("write", false, write) ? DEEM_OK : DEEM_ERROR_FILE;
    }
};

/* `create` sets the path. */
struct WatcherOptions : Sized<deem_watcher_desc> {
    /* This takes the place of the C field. */
    detail::Allocate allocate = nullptr;
};

/* Notices that a project's files were saved. */
class Watcher : public detail::Owner<detail::Handle<deem_watcher>, deem_watcher_destroy> {
  public:
    static Result<Watcher> create(const char *path, const WatcherOptions &options = {}) {
        deem_watcher_desc desc = options;
        desc.path = path;
        desc.allocate = options.allocate;
        Watcher watcher;
        deem_status status = deem_watcher_create(&desc, &watcher.handle_);
        return {status, std::move(watcher)};
    }
    /* Whether they have changed. */
    Result<bool> poll(double elapsed) {
        auto changed = detail::fetch<uint32_t>(deem_watcher_poll, handle_, elapsed);
        return {changed.status(), changed.value_or(0) != 0};
    }
};

/* The studio, for a game that also includes <deem/studio.h> and links deem-studio. It is a template
 * so that other games need neither. */
template <class Object> class BasicStudio {
    template <class T> using Later = std::conditional_t<std::is_void_v<Object>, void, T>;

  public:
    /* `create` sets the registry. */
    using Options = Sized<Later<deem_studio_desc>>;

    /* The registry must outlast the studio. */
    static Result<BasicStudio> create(const Registry &registry, Options options = {}) {
        options.registry = registry.handle();
        Object *made = nullptr;
        deem_status status = deem_studio_create(&options, &made);
        BasicStudio studio;
        studio.handle_.reset(made);
        studio.bindings_ = registry.kept_;
        return {status, std::move(studio)};
    }
    static void create(const Registry &&, Options = {}) = delete;
    const char *address() const & { return deem_studio_address(handle()); }
    void address() const && = delete;
    Result<> poll(World &world) {
        /* It may reload the world with a model of its registry. */
        if (world.kept_) world.kept_->hold(bindings_);
        return deem_studio_poll(handle(), world.handle());
    }
    double pace(double dt) { return deem_studio_pace(handle(), dt); }
    Object *handle() const { return handle_.get(); }

  private:
    struct Destroy {
        void operator()(Object *studio) const { deem_studio_destroy(studio); }
    };
    std::shared_ptr<detail::Bindings> bindings_;
    std::unique_ptr<Object, Destroy> handle_;
};
using Studio = BasicStudio<deem_studio>;

} // namespace deem

template <> struct std::hash<deem::Entity> : std::hash<deem_entity> {};
template <> struct std::hash<deem::Name> : std::hash<deem_name> {};

#endif
