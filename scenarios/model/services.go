package model

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"sync"
)

// callLog collects calls, which may come from any goroutine.
type callLog struct {
	mutex sync.Mutex
	calls map[string][]Call
}

func (l *callLog) add(service string, call Call) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.calls == nil {
		l.calls = map[string][]Call{}
	}
	l.calls[service] = append(l.calls[service], call)
}

// take returns the calls so far, and forgets them.
func (l *callLog) take() map[string][]Call {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	calls := l.calls
	l.calls = nil
	return calls
}

// doubles returns the base fakes, with the case's own doubles in their place. A zero field gives no double.
func (im Implementation[S, Store, E]) doubles(c Case[S, any]) map[string]any {
	services := map[string]any{}
	if im.Services != nil {
		maps.Copy(services, im.Services())
	}
	for _, field := range fieldsWith(serviceRole, reflect.TypeOf(c.Args)) {
		if double := reflect.ValueOf(c.Args).FieldByIndex(field.Index); !double.IsZero() {
			services[field.Name] = double.Interface()
		}
	}
	return services
}

func (im Implementation[S, Store, E]) services(c Case[S, any], log *callLog) map[string]any {
	services := im.doubles(c)
	for name, double := range services {
		if len(functionFields(double)) > 0 {
			services[name] = recording(double, func(call Call) { log.add(name, call) })
		}
	}
	return services
}

// fakes returns the services of a database whose calls go unchecked. They too need their nil funcs filled in.
func (im Implementation[S, Store, E]) fakes() map[string]any {
	return im.services(Case[S, any]{}, new(callLog))
}

// functionFields lists the exported func fields of a struct, or of a pointer to one, by the method that each stands
// for. Go cannot implement an interface at run time, so these fields are where calls can be seen.
func functionFields(double any) map[string]reflect.StructField {
	v := reflect.Indirect(reflect.ValueOf(double))
	if v.Kind() != reflect.Struct {
		return nil
	}
	fields := map[string]reflect.StructField{}
	for field := range v.Type().Fields() {
		if !field.IsExported() || !isFunc(field.Type) {
			continue
		}
		method := strings.TrimSuffix(field.Name, "Func")
		if _, backs := reflect.TypeOf(double).MethodByName(method); !backs {
			method = field.Name
		}
		fields[method] = field
	}
	return fields
}

func isFunc(t reflect.Type) bool { return t.Kind() == reflect.Func }

// recordable says why some calls to a double would go unseen.
func recordable(double any) error {
	if double == nil {
		return errors.New("it has neither a double in Args nor a fake in Services")
	}
	fields := functionFields(double)
	for method := range reflect.TypeOf(double).Methods() {
		if _, backed := fields[method.Name]; !backed {
			return fmt.Errorf("%T has no field %sFunc, so calls to %[2]s cannot be recorded", double, method.Name)
		}
	}
	if len(fields) == 0 {
		return fmt.Errorf("%T is not a struct with func fields, so its calls cannot be recorded", double)
	}
	for field := range reflect.Indirect(reflect.ValueOf(double)).Fields() {
		if field.IsExported() && !isFunc(field.Type) && holds(field.Type, isFunc) {
			return fmt.Errorf("%T has funcs inside its field %s, whose calls cannot be recorded", double, field.Name)
		}
	}
	return nil
}

// recording returns a copy of a double that reports each call before making it. A nil func returns zero values.
func recording(double any, report func(Call)) any {
	given := reflect.ValueOf(double)
	proxy := reflect.New(reflect.Indirect(given).Type())
	proxy.Elem().Set(reflect.Indirect(given))
	for method, field := range functionFields(double) {
		delegate := reflect.Indirect(given).FieldByIndex(field.Index)
		proxy.Elem().FieldByIndex(field.Index).Set(reflect.MakeFunc(field.Type, func(in []reflect.Value) (out []reflect.Value) {
			report(Call{method, recordedArguments(field.Type, in)})
			switch {
			case delegate.IsNil():
				for result := range field.Type.Outs() {
					out = append(out, reflect.Zero(result))
				}
				return out
			case field.Type.IsVariadic():
				return delegate.CallSlice(in)
			}
			return delegate.Call(in)
		}))
	}
	if given.Kind() == reflect.Pointer {
		return proxy.Interface()
	}
	return proxy.Elem().Interface()
}

// recordedArguments copies the arguments, since the caller may reuse a buffer.
func recordedArguments(signature reflect.Type, in []reflect.Value) (args []any) {
	for i, value := range in {
		switch {
		case signature.In(i) == contextType:
		case signature.IsVariadic() && i == len(in)-1:
			for _, member := range value.Seq2() {
				args = append(args, clone(member.Interface()))
			}
		default:
			args = append(args, clone(value.Interface()))
		}
	}
	return args
}
