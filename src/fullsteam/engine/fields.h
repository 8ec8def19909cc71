/* Lets compiled code read a Struct's field, and test its class, as quickly as a class of its own.

   mypyc looks up every attribute of a class that it did not compile, by name and every time. This
   remembers where each class keeps each slot, and leaves all other attributes to Python. setup.py
   includes it ahead of the generated C. Without it the program is the same, only slower. */

#include <Python.h>

#ifndef Py_GIL_DISABLED /* The memo has no lock but the interpreter's. */
#include <structmember.h>

#define FIELDS_REMEMBERED 4096

typedef struct {
    unsigned int version; /* Python never gives two classes the same, and zeroes it on any change. */
    int offset;           /* 0 if the attribute is no slot. */
    PyObject *name;
} Field;

static Field fields[FIELDS_REMEMBERED];

static void learn_field(Field *field, PyTypeObject *type, PyObject *name) {
    int offset = 0;
    if (type->tp_getattro == PyObject_GenericGetAttr) {
        PyObject *found = _PyType_Lookup(type, name);
        if (found && Py_IS_TYPE(found, &PyMemberDescr_Type)) {
            PyMemberDef *member = ((PyMemberDescrObject *)found)->d_member;
            int own = PyType_IsSubtype(type, PyDescr_TYPE(found));
            if (own && member->type == T_OBJECT_EX && !(member->flags & ~READONLY))
                offset = (int)member->offset;
        }
    }
    Py_XSETREF(field->name, Py_NewRef(name));
    field->version = type->tp_version_tag;
    field->offset = field->version ? offset : 0;
}

static __attribute__((noinline, unused)) PyObject *find_field(PyObject *object, PyObject *name, Field *site) {
    PyTypeObject *type = Py_TYPE(object);
    unsigned int version = type->tp_version_tag;
    Field *field = &fields[(((size_t)name >> 4) + 61 * version) % FIELDS_REMEMBERED];
    if (field->version != version || field->name != name) {
        if (PyUnicode_CheckExact(name)) learn_field(field, type, name);
    } else if (field->offset) {
        PyObject *value = *(PyObject **)((char *)object + field->offset);
        if (!site->name) site->name = Py_NewRef(name);
        if (site->name == name) site->version = version, site->offset = field->offset;
        if (value) return Py_NewRef(value);
    }
    return PyObject_GetAttr(object, name);
}

/* Each `site` in the code nearly always meets the same class, so has a memo of its own. */
#ifdef __OPTIMIZE__
__attribute__((always_inline))
#endif
static inline PyObject *read_field(PyObject *object, PyObject *name, Field *site) {
    if (__builtin_expect(site->version == Py_TYPE(object)->tp_version_tag && site->name == name, 1)) {
        PyObject *value = *(PyObject **)((char *)object + site->offset);
        if (__builtin_expect(value != NULL, 1)) return Py_NewRef(value);
    }
    return find_field(object, name, site);
}

/* For a class with a metaclass, as every Struct is, Python calls __instancecheck__ the long way. */
static __attribute__((noinline, unused)) int is_instance(PyObject *object, PyObject *kind) {
    static unsigned int plain; /* The version of the last metaclass found not to override it. */
    PyTypeObject *meta = Py_TYPE(kind);
    if (!plain || meta->tp_version_tag != plain) {
        static PyObject *check;
        if (!check && !(check = PyUnicode_InternFromString("__instancecheck__"))) return -1;
        if (_PyType_Lookup(meta, check) != _PyType_Lookup(&PyType_Type, check) || !PyType_Check(kind))
            return PyObject_IsInstance(object, kind);
        plain = meta->tp_version_tag;
    }
    return PyObject_TypeCheck(object, (PyTypeObject *)kind);
}

#define PyObject_GetAttr(object, name) ({ static Field site; read_field(object, name, &site); })
#define PyObject_IsInstance is_instance
#endif
